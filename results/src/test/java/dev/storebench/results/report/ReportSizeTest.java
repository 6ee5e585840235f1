package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.results.model.RunResult;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

class ReportSizeTest {
  private static String page(RunResult run) {
    StringWriter out = new StringWriter();
    HtmlReport.write(run, out);
    return out.toString();
  }

  @Test
  void oneSecondOutageStillShowsInAThinnedTimeline() throws IOException {
    RunResult run = SampleTrial.run(new SampleTrial("redis", 1).lasting(Duration.ofHours(2)));
    JsonNode timeline = ReportsTest.charts(Jsoup.parse(page(run))).at("/trials/0/timeline");
    assertThat(timeline.get("stepS").asDouble()).isEqualTo(3.6);
    assertThat(timeline.get("errors"))
        .hasSize(2_000)
        .map(JsonNode::asInt)
        .startsWith(0, 0, 1_000, 1_000, 0);
  }

  @Test
  void pageStopsGrowingWithTheTrialsAndSaysWhatItLeftOut() {
    String page = page(SampleRuns.grid(10, 20, 2));
    assertThat(page.length()).isLessThan(4_000_000);
    assertThat(page).contains("cannot be charted here", "Cut for length: 800 more rows.");
  }

  @Test
  void markdownFitsAPullRequestAndSaysWhatItCut() {
    RunResult run =
        SampleRuns.of(
            IntStream.range(0, 30)
                .mapToObj(
                    i ->
                        SampleRuns.repeats(i + "|".repeat(3_000), 1, 1)
                            .map(trial -> trial.unreachable("*".repeat(9_000))))
                .toList());
    assertThat(MarkdownSummary.of(run, new Trials(run)))
        .hasSizeLessThan(65_536)
        .contains("Cut for length", "| Store |");
  }
}
