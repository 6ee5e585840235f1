package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in a real Chromium. Each page and its screenshot stay under target/pages. */
class ReportPageIT {
  private static final Path PAGES = Path.of("target", "pages").toAbsolutePath();

  @TempDir Path scratch;

  private record Opened(Document dom, List<String> console) {}

  @BeforeAll
  static void chromiumIsOnThePath() {
    boolean found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH"))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "chromium")));
    assumeTrue(found || System.getenv("CI") != null, "chromium is not on PATH");
  }

  @Test
  void twoKilledStoresHaveAllTheirCharts() throws Exception {
    Opened page =
        open(
            "kill",
            SampleTrial.run(
                new SampleTrial("rocksdb", 0.214).killed(0L),
                new SampleTrial("sqlite", 0.873)
                    .killed(3L)
                    .warned("shared-machine", "The harness and the node shared 2 cores.")));
    assertThat(page.console()).isEmpty();
    assertThat(page.dom().select("#percentiles canvas[width]")).hasSize(1);
    assertThat(page.dom().select("#timeline canvas[width]")).hasSize(4);
  }

  @Test
  void failedStoreLeavesTheOthersCharts() throws Exception {
    Opened page =
        open(
            "failed",
            SampleTrial.run(
                "crash",
                Status.FAILED,
                List.of(),
                new SampleTrial("redis", 1).unreachable("127.0.0.1:1 refused the connection"),
                new SampleTrial("sqlite", 0.873).rate(null)));
    assertThat(page.console()).isEmpty();
    assertThat(page.dom().select("canvas[width]")).hasSize(3);
  }

  @Test
  void storeThatNeverRecoveredIsDrawn() throws Exception {
    Opened page =
        open("not-recovered", SampleTrial.run(new SampleTrial("redis", 0.3).neverRecovered()));
    assertThat(page.console()).isEmpty();
    assertThat(page.dom().select("canvas[width]")).hasSize(3);
  }

  @Test
  void clustersAreDrawnWithAllTheirMarks() throws Exception {
    Opened page = open("clusters", ClusterReportsTest.run(scratch.resolve("run")));
    assertThat(page.console()).isEmpty();
    assertThat(page.dom().select("#timeline canvas[width]")).hasSize(4);
  }

  @Test
  void namesStayTextInTheLegends() throws Exception {
    Opened page = open("names", ReportsTest.awkwardRun());
    assertThat(page.console()).isEmpty();
    assertThat(page.dom().select("#percentiles .u-label").eachText())
        .containsSequence(ReportsTest.AWKWARD);
    assertThat(page.dom().select("img")).isEmpty();
  }

  @Test
  void scriptErrorsAndRefusedRequestsWouldBeSeen() throws Exception {
    Reports.write(SampleTrial.run(), scratch);
    Path file = scratch.resolve("report.html");
    Files.writeString(
        file, Files.readString(file) + "<img src=absent.png><script>absent()</script>");
    assertThat(String.join("\n", open(file).console()))
        .contains("ReferenceError", "Content Security Policy");
  }

  private Opened open(String name, RunResult run) throws IOException, InterruptedException {
    Reports.write(run, Files.createDirectories(PAGES.resolve(name)));
    return open(PAGES.resolve(name).resolve("report.html"));
  }

  private Opened open(Path file) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--user-data-dir=" + scratch.resolve("profile"),
                "--window-size=1200,4000",
                "--screenshot=" + file.resolveSibling("report.png"),
                "--dump-dom",
                file.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    Path dom = scratch.resolve("dom.html");
    Path log = scratch.resolve("chromium.log");
    Process chromium =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(chromium.waitFor(3, TimeUnit.MINUTES)).as("chromium ended").isTrue();
    } finally {
      chromium.destroyForcibly();
    }
    assertThat(chromium.exitValue()).as(Files.readString(log)).isZero();
    List<String> console =
        Files.readAllLines(log).stream().filter(line -> line.contains(":CONSOLE")).toList();
    return new Opened(Jsoup.parse(dom), console);
  }
}
