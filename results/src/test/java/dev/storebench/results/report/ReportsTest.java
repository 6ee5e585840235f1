package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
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

  private static JsonNode chart(Document page, String attribute) throws IOException {
    return new ObjectMapper().readTree(page.select("figure").attr(attribute));
  }

  @Test
  void writingAgainReplacesEveryFileAndLeavesNoOther() throws IOException {
    Reports.write(SampleTrial.run(new SampleTrial("earlier", 1)), folder);
    Reports.write(SampleTrial.run(new SampleTrial("newcomer", 1)), folder);
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files)
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(StandardCharsets.UTF_8)
                      .contains("newcomer")
                      .doesNotContain("earlier"))
          .map(file -> file.getFileName().toString())
          .containsExactlyInAnyOrder(
              "result.json", "report.html", "summary.md", "summary.csv", "timeline.csv");
    }
  }

  @Test
  void runInterruptedBeforeAnyTrialSaysSoAtTheTop() throws IOException {
    Document page = page(SampleTrial.run("crash", Status.INTERRUPTED, List.of()));
    assertThat(page.select("header .alert").text())
        .isEqualTo("The run was interrupted: 0 of 1 planned trials finished.");
    assertThat(Files.readString(folder.resolve("summary.csv"))).startsWith("\uFEFFstore,workload");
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
    Map<String, Object> suite = new Yaml().load(page(awkwardRun()).expectFirst("pre").wholeText());
    assertThat(suite)
        .containsEntry("name", AWKWARD.get(1))
        .containsEntry("slo", Map.of("p99", "5ms"));
  }

  @Test
  void timelineChartHasRatesGapsMarksAndEpisodes() throws IOException {
    JsonNode chart =
        chart(page(SampleTrial.run(new SampleTrial("redis", 1).killed(0L))), "data-timeline");
    assertThat(
            Stream.of(
                    "/atS/100",
                    "/goodput/99",
                    "/goodput/100",
                    "/errors/100",
                    "/writeP99Ms/100",
                    "/marks/1/atS",
                    "/episodes/0/endS")
                .map(path -> chart.at(path).asText()))
        .containsExactly("10.0", "2000", "1000", "1000", "null", "14.0", "14.6");
  }

  @Test
  void percentileCurveEndsWhereSamplesRunThin() throws IOException {
    JsonNode chart =
        chart(
            page(SampleTrial.run(new SampleTrial("redis", 1).requests(1_000, 0))),
            "data-percentiles");
    assertThat(chart.get("nines")).hasSize(5).last().hasToString("2.0");
    assertThat(chart.at("/curves/0/ms/4").asDouble()).isEqualTo(4);
  }

  @Test
  void namesStayTextInThePageAndItsChartData() throws IOException {
    Document page = page(awkwardRun());
    assertThat(page.select("#comparison tbody th").eachText()).isEqualTo(AWKWARD);
    assertThat(chart(page, "data-percentiles").findValuesAsText("label")).isEqualTo(AWKWARD);
    assertThat(page.select("[src]")).isEmpty();
    assertThat(page.select("script")).hasSize(1);
  }

  @Test
  void namesStayTextInMarkdown() throws IOException {
    Reports.write(awkwardRun(), folder);
    assertThat(Files.readString(folder.resolve("summary.md")))
        .startsWith("# \\<img src=x\\> \\& \"co\"\n")
        .contains(
            "| a\\|b | 2,000/s | 1 ms | 4 ms | 8 ms | 0% | met | 1,940/s | **not met (3.2% failed)** |")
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
