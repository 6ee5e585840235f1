package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.storebench.config.Rate;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

class ReportsTest {
  static final List<String> AWKWARD =
      List.of("../café </script>", "<img src=x> & \"co\"", "=1+1", "a|b");

  @TempDir Path folder;

  static RunResult awkwardRun() {
    SampleTrial[] trials =
        AWKWARD.stream()
            .map(name -> new SampleTrial(name, 1).killed(0L))
            .toArray(SampleTrial[]::new);
    return SampleTrial.run(AWKWARD.get(1), Status.COMPLETE, List.of(), trials);
  }

  private Document page(RunResult run) throws IOException {
    Reports.write(run, folder);
    return Jsoup.parse(folder.resolve("report.html"));
  }

  private List<Map<String, String>> csv(String name) throws IOException {
    return csv(folder.resolve(name));
  }

  static List<Map<String, String>> csv(Path file) throws IOException {
    try (MappingIterator<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(Files.readString(file).substring(1))) {
      return rows.readAll();
    }
  }

  static JsonNode charts(Document page) throws IOException {
    return new ObjectMapper().readTree(page.select("#charts").attr("data-charts"));
  }

  @Test
  void writingAgainReplacesEveryFileAndLeavesNoOther() throws IOException {
    Reports.write(SampleTrial.run(new SampleTrial("forerunner", 1)), folder);
    Reports.write(SampleTrial.run(new SampleTrial("newcomer", 1)), folder);
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files)
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(StandardCharsets.UTF_8)
                      .contains("newcomer")
                      .doesNotContain("forerunner"))
          .map(file -> file.getFileName().toString())
          .containsExactlyInAnyOrder(
              "result.json",
              "report.html",
              "summary.md",
              "junit.xml",
              "summary.csv",
              "timeline.csv");
    }
  }

  @Test
  void runInterruptedBeforeAnyTrialSaysSoAtTheTop() throws IOException {
    Document page = page(SampleTrial.run("crash", Status.INTERRUPTED, List.of()));
    assertThat(page.select("header .alert").text())
        .isEqualTo("The run was interrupted: 0 of 1 planned trials finished.");
    assertThat(Files.readString(folder.resolve("summary.csv")))
        .startsWith("\uFEFFstore,model,workload");
  }

  @Test
  void tablesAreInThePageWithoutScripts() throws IOException {
    Document page = page(SampleTrial.run(new SampleTrial("redis", 0.25).killed(0L)));
    assertThat(page.select("#recovery td").eachText())
        .containsExactly(
            "kill at 10 s",
            "4.3 s",
            "4.6 s",
            "0.6 s",
            "0.25 s",
            "1,950",
            "1 ms",
            "not met (50% failed)",
            "1.25 ms");
    assertThat(page.select("#losses").text()).contains("0 of 8,570", "no power cut");
    assertThat(page.select("#operations").text())
        .contains("update 30,000 1,920 936/s 0.25 ms 0.5 ms not met (6.4% failed)");
    assertThat(page.select("#errors td").eachText())
        .containsExactly("connection", "failed", "1,920", "Connection refused by redis");
    assertThat(page.select("#loading td").eachText()).containsExactly("100,000", "2.5 s", "0.75 s");
    assertThat(page.select("#promises").text())
        .contains(
            "An acknowledged write is on disk.",
            "journal_mode wal",
            "cache_size unknown",
            "Nodes that hold an acknowledged write 1",
            "A sync on its data folder 0.4 ms at the median, 18 ms at most (ext4)");
  }

  @Test
  void suiteToRepeatHasTheCriteriaThatWereJudgedBy() throws IOException {
    Map<String, Object> suite =
        new Yaml().load(page(awkwardRun()).expectFirst("pre.suite").wholeText());
    assertThat(suite)
        .containsEntry("name", AWKWARD.get(1))
        .containsEntry("slo", Map.of("p99", "5ms"));
  }

  @Test
  void timelineChartHasRatesGapsMarksAndEpisodes() throws IOException {
    JsonNode chart =
        charts(page(SampleTrial.run(new SampleTrial("redis", 1).killed(0L))))
            .at("/trials/0/timeline");
    assertThat(
            Stream.of(
                    "/stepS",
                    "/goodput/99",
                    "/goodput/100",
                    "/errors/100",
                    "/writeP99Ms/100",
                    "/marks/1/atS",
                    "/episodes/0/endS")
                .map(path -> chart.at(path).asText()))
        .containsExactly("0.1", "2000", "1000", "1000", "null", "14.0", "14.6");
  }

  @Test
  void percentileCurveEndsWhereSamplesRunThin() throws IOException {
    JsonNode chart =
        charts(page(SampleTrial.run(new SampleTrial("redis", 1).requests(1_000, 0))))
            .at("/trials/0/curves/0");
    assertThat(chart.get("nines")).hasSize(5).last().hasToString("2.0");
    assertThat(chart.at("/ms/4").asDouble()).isEqualTo(4);
  }

  @Test
  void namesStayTextInThePageAndItsChartData() throws IOException {
    Document page = page(awkwardRun());
    assertThat(page.select("#overview tbody th").eachText()).isEqualTo(AWKWARD);
    assertThat(charts(page).get("stores")).map(JsonNode::asText).isEqualTo(AWKWARD);
    assertThat(page.select("[src]")).isEmpty();
    assertThat(page.select("script")).hasSize(1);
  }

  @Test
  void namesStayTextInMarkdown() throws IOException {
    Reports.write(awkwardRun(), folder);
    assertThat(Files.readString(folder.resolve("summary.md")))
        .startsWith("# \\<img src=x\\> \\& \"co\"\n")
        .contains(
            "| a\\|b | 4 ms | 0.13 ms (p50 0.06 ms) | 2,000/s | met | 4.3 s | 4.6 s | 0 | durability sync (on 1 node) |")
        .contains("| ../café \\</script\\> |");
  }

  @Test
  void namesStayTextInCsvAndNoneIsAFormula() throws IOException {
    Reports.write(awkwardRun(), folder);
    for (String file : List.of("summary.csv", "timeline.csv")) {
      assertThat(csv(file).stream().map(row -> row.get("store")).distinct())
          .containsExactly(AWKWARD.get(0), AWKWARD.get(1), "'=1+1", "a|b");
    }
  }

  @Test
  void summaryCsvNeverTurnsAMissingFigureIntoZero() throws IOException {
    Reports.write(
        SampleTrial.run(
            new SampleTrial("down", 1).unreachable("refused"),
            new SampleTrial("up", 0.25).killed(null)),
        folder);
    List<Map<String, String>> rows = csv("summary.csv");
    assertThat(rows.get(0))
        .containsEntry("status", "failed")
        .containsEntry("throughput", "")
        .containsEntry("fault1_outage_s", "");
    assertThat(rows.get(1))
        .containsEntry("rate", "2000")
        .containsEntry("failed", "1920")
        .containsEntry("p99_ms", "not met")
        .containsEntry("baseline_p99_ms", "1")
        .containsEntry("fault1_outage_s", "43E-1")
        .containsEntry("probe_lost", "not verified");
  }

  @Test
  void csvHasWhatWasAskedAndUsedAndNoDecimalMark() throws IOException {
    Rate share = new Rate(Rate.Kind.SHARE, 0.6);
    Reports.write(
        SampleTrial.run(new SampleTrial("redis", 1.125).asked(share).heldBackBy("disk syncs")),
        folder);
    assertThat(csv("summary.csv").get(0))
        .containsEntry("asked", "60% of capacity")
        .containsEntry("cpu_per_request_ms", "125E-3")
        .containsEntry("disk_bytes", "157286400")
        .containsEntry("memory_bytes", "")
        .containsEntry("bottleneck", "disk syncs");
    for (String file : List.of("summary.csv", "timeline.csv")) {
      assertThat(Files.readString(folder.resolve(file)))
          .startsWith("\uFEFF")
          .doesNotContainPattern("\\d\\.\\d");
    }
  }

  @Test
  void resourcesShowTheCommonestBottleneckAndNoZeroForWhatIsUnknown() throws IOException {
    Document page =
        page(
            SampleTrial.run(
                new SampleTrial("redis", 1).heldBackBy(null),
                new SampleTrial("redis", 1).number(2).heldBackBy("disk syncs"),
                new SampleTrial("redis", 1).number(3).heldBackBy("disk syncs")));
    assertThat(page.select("#costs tbody tr").text())
        .isEqualTo("redis trial 2 0.125 ms 3.5x 150 MiB 1.5 KiB 25% disk syncs in 2 of 3");
    assertThat(page.select("#evidence").text()).contains("Its busiest node used 0.4 cores.");
    assertThat(page.select("#users tbody tr").eachText())
        .contains("redis trial 2 node-2 0.5 cores 512 MiB 1.91 MiB/s");
  }

  @Test
  void joinedRunsEachHaveTheirSeedSuiteAndCommand() throws IOException {
    Document page = page(SampleRuns.searched());
    assertThat(page.select("#machine").text())
        .containsSubsequence("seed-7", "Seed 7", "seed-8", "Seed 8");
    assertThat(page.select("pre.suite").eachText())
        .hasSize(2)
        .last()
        .asString()
        .startsWith("seed: 8");
    assertThat(page.select("pre.commands").text())
        .contains("run suite-2.yaml --out run-2", "report run-1 run-2");
    assertThat(page.select("#steps tbody tr").eachText())
        .contains("redis trial 1 11,850/s 9,880/s not met short overloaded");
  }

  @Test
  void recoveryChartCountsFromTheFault() throws IOException {
    JsonNode fault =
        charts(page(SampleTrial.run(new SampleTrial("redis", 1).killed(0L))))
            .at("/trials/0/faults/0");
    assertThat(
            Stream.of(
                    "/fromS",
                    "/okPercent/49",
                    "/okPercent/50",
                    "/okPercent/95",
                    "/okPercent/96",
                    "/p99Ms/50")
                .map(path -> fault.at(path).asText()))
        .containsExactly("-5.0", "100.0", "0.0", "0.0", "100.0", "null");
  }

  @Test
  void timelineCsvHasEverySlice() throws IOException {
    Reports.write(SampleTrial.run(new SampleTrial("redis", 1).killed(0L)), folder);
    List<Map<String, String>> rows = csv("timeline.csv");
    assertThat(rows).hasSize(300);
    assertThat(rows.get(145))
        .containsEntry("at_s", "145E-1")
        .containsEntry("read_ok", "100")
        .containsEntry("write_failed", "100")
        .containsEntry("write_p99_ms", "not met");
  }
}
