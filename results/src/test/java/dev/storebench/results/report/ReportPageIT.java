package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Opens reports in a real Chromium. Each page and its screenshot stay under target/pages. */
class ReportPageIT {
  private static final Path PAGES = Path.of("target", "pages").toAbsolutePath();
  private static final int DESK = 1200;
  private static final int PHONE = 380;

  private static Browser browser;

  @TempDir Path scratch;

  @BeforeAll
  static void start() {
    Optional<Path> chromium = Browser.onPath("chromium");
    Optional<Path> driver = Browser.onPath("chromedriver");
    assumeTrue(
        (chromium.isPresent() && driver.isPresent()) || System.getenv("CI") != null,
        "chromium or chromedriver is not on PATH");
    browser = new Browser(chromium.orElseThrow(), driver.orElseThrow());
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void pageLoggedNothingAndAskedForNothing() {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void oneStoreHasItsChartsAndNoNeedlessControl() throws IOException {
    open("one", SampleTrial.run(new SampleTrial("redis", 0.3).heldBackBy(null)), DESK, "light");
    assertThat(painted(0)).isEqualTo(4);
    assertThat(browser.texts("#controls label")).isEmpty();
  }

  @Test
  void tenStoresEachHaveALookOfTheirOwn() throws IOException {
    open("ten", SampleRuns.grid(10, 3, 1), DESK, "light");
    assertThat(browser.texts("#percentiles .u-label")).isEqualTo(SampleRuns.STORES);
    String looks =
        "[...document.querySelectorAll(arguments[0])].map(e => getComputedStyle(e, arguments[1])).map(s => s.backgroundColor + s.clipPath)";
    JsonNode inTable = browser.evaluate(looks, "#overview .named", "::before");
    assertThat(inTable).hasSize(10).doesNotHaveDuplicates();
    assertThat(browser.evaluate(looks, "#percentiles .marked .u-marker", "")).isEqualTo(inTable);
  }

  @Test
  void failedStoreLeavesTheOthersCharts() throws IOException {
    RunResult run =
        SampleTrial.run(
            "crash",
            Status.FAILED,
            List.of(),
            new SampleTrial("redis", 1)
                .rate(null)
                .unreachable("127.0.0.1:1 refused the connection"),
            new SampleTrial("sqlite", 0.873).rate(null));
    open("failed", run, DESK, "light");
    assertThat(painted(0)).isZero();
    assertThat(painted(1)).isEqualTo(3);
  }

  @Test
  void storeThatNeverRecoveredIsDrawnBesideOneThatDid() throws IOException {
    open(
        "not-recovered",
        SampleTrial.run(
            new SampleTrial("redis", 0.3).neverRecovered(),
            new SampleTrial("sqlite", 0.9).killed(0L)),
        DESK,
        "light");
    assertThat(painted(0)).isEqualTo(5);
    assertThat(browser.texts("#aligned .u-label"))
        .startsWith("redis (not recovered in 20 s)", "sqlite (4.6 s)");
  }

  @Test
  void clustersAreDrawnInTheDarkAndTheirFaultsCanBePicked() throws IOException {
    open("dark", ClusterReportsTest.run(scratch.resolve("run")), DESK, "dark");
    assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor").asText())
        .isEqualTo("rgb(20, 23, 27)");
    assertThat(painted(0)).isEqualTo(5);
    pick("fault", "1");
    assertThat(browser.texts("#aligned .u-label"))
        .hasSize(2)
        .allMatch(label -> label.startsWith("stuck"));
  }

  @Test
  void searchesAreDrawnAsLatencyAgainstThroughput() throws IOException {
    open("searched", SampleRuns.searched(), DESK, "light");
    assertThat(browser.evaluate(plot("ramps") + ".data[0]"))
        .map(JsonNode::asInt)
        .contains(3_950, 7_900, 9_875)
        .doesNotContain(11_850);
  }

  @Test
  void controlsChangeWhatIsDrawnAndTheFiguresAreThoseOfResultJson() throws IOException {
    open("grid", SampleRuns.grid(5, 5, 4), DESK, "light");
    JsonNode result = new ObjectMapper().readTree(PAGES.resolve("grid/result.json").toFile());
    List<String> cells = browser.texts("#overview td[data-heading=p99]");
    assertThat(cells).hasSize(20);
    for (int i = 0; i < cells.size(); i++) {
      JsonNode p99 = result.at("/groups/" + i + "/p99Ms");
      String[] shown = cells.get(i).split(" ms | to ", -1);
      List<String> keys = List.of("median", "low", "high");
      for (int k = 0; k < keys.size(); k++) {
        assertThat(Double.valueOf(shown[k]))
            .isCloseTo(p99.get(keys.get(k)).asDouble(), withinPercentage(0.5));
      }
    }

    pick("load", "ycsb-a at 1,500/s");
    pick("trial", "4");
    browser.find("#controls input").click();
    assertThat(browser.texts("#percentiles .u-label")).isEqualTo(SampleRuns.STORES.subList(1, 5));
    assertThat(painted(0)).isZero();
    JsonNode trial = result.at("/trials/" + (2 * 25 + 3 * 5 + 1));
    assertThat(trial.get("store").asText() + trial.get("rate") + " " + trial.get("trial"))
        .isEqualTo("mongodb1500.0 4");
    hover("percentiles", 2);
    String[] value = browser.texts("#percentiles .marked .u-value").get(0).split(" ms at ", -1);
    assertThat(value[1]).isEqualTo("p99");
    assertThat(Double.valueOf(value[0]))
        .isCloseTo(trial.at("/baseline/latencyMs/p99").asDouble(), withinPercentage(0.5));

    // 6.4% of the updates failed, so their curve ends at p90.
    pick("operation", "update");
    assertThat(browser.evaluate(plot("percentiles") + ".data[0].at(-1)").asDouble()).isEqualTo(1);
    pick("measure", "Memory");
    hover("usage", 3);
    assertThat(browser.texts("#usage .u-value").get(0)).endsWith("MiB at 3 s");
  }

  @Test
  void draggingZoomsEveryTimelineAndTheButtonUndoesIt() throws IOException {
    open(
        "kill",
        SampleTrial.run(
            new SampleTrial("rocksdb", 0.214).killed(0L),
            new SampleTrial("sqlite", 0.873).killed(3L)),
        DESK,
        "light");
    String spans = "Plots.within(timeline).map(({scales}) => scales.x.max - scales.x.min)";
    hover("timeline", 10);
    new Actions(browser.driver())
        .clickAndHold()
        .moveByOffset(40, 0)
        .moveByOffset(40, 0)
        .release()
        .perform();
    assertThat(browser.evaluate(spans)).hasSize(4).allMatch(span -> span.asDouble() < 10);
    browser.find("[name=reset]").click();
    assertThat(browser.evaluate(spans)).hasSize(4).allMatch(span -> span.asDouble() == 29.9);
  }

  @Test
  void phoneNeverScrollsSidewaysAndPrintKeepsTheCharts() throws IOException {
    open("phone", SampleRuns.grid(3, 3, 2), PHONE, "light");
    assertThat(browser.evaluate("document.documentElement.scrollWidth").asInt()).isEqualTo(PHONE);
    assertThat(browser.evaluate("overview.querySelector('.scroll').scrollWidth").asInt())
        .isLessThan(PHONE);
    browser.print(PAGES.resolve("phone/report.pdf"));
    assertThat(browser.texts("select")).isEmpty();
    assertThat(browser.evaluate(plot("timeline") + ".width").asInt()).isEqualTo(680);
    assertThat(painted(0)).isEqualTo(7);
  }

  @Test
  void namesStayTextInLegendsAndCaptions() throws IOException {
    open("names", ReportsTest.awkwardRun(), DESK, "light");
    for (String place : List.of("#percentiles .u-label", "#timeline .named", "#controls .named")) {
      assertThat(browser.texts(place)).isEqualTo(ReportsTest.AWKWARD);
    }
    assertThat(browser.evaluate("document.images.length").asInt()).isZero();
  }

  @Test
  void scriptErrorsAndRequestsWouldBeSeen() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("report.html"), "<img src=absent.png><script>absent()</script>");
    browser.open(file, DESK, "light");
    assertThat(String.join("\n", browser.complaints()))
        .contains("ReferenceError")
        .containsPattern("Requested file:.*absent.png");
  }

  private static void open(String name, RunResult run, int width, String scheme)
      throws IOException {
    Path folder = Files.createDirectories(PAGES.resolve(name));
    Reports.write(run, folder);
    browser.open(folder.resolve("report.html"), width, scheme);
    browser.screenshot(folder.resolve("report.png"));
  }

  private static String plot(String section) {
    return "Plots.within(document.getElementById('" + section + "'))[0]";
  }

  private static void pick(String control, String value) {
    browser.find("[name=" + control + "] option[value='" + value + "']").click();
  }

  /** Moves the mouse to this value of the section's first plot. */
  private static void hover(String section, double x) {
    WebElement area = browser.find("#" + section + " .u-over");
    browser.driver().executeScript("arguments[0].scrollIntoView({block: 'center'})", area);
    int left = browser.evaluate(plot(section) + ".valToPos(arguments[0], 'x')", x).asInt();
    new Actions(browser.driver())
        .moveToElement(area, left - area.getSize().getWidth() / 2, 0)
        .perform();
  }

  /** How many of the canvases hold pixels in this store's colour. */
  private static int painted(int store) throws IOException {
    String script = Files.readString(Path.of("src/test/resources/painted.js"));
    return ((Number) browser.driver().executeScript(script, store)).intValue();
  }
}
