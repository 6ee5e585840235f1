package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.MadeClusters;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One cluster that fails over and one that never comes back, from raw record to every format. */
class ClusterReportsTest {
  @TempDir static Path folder;
  private static String terminal;
  private static Document page;

  static RunResult run(Path folder) {
    RunFolder run = MadeTrial.newRun(folder);
    MadeClusters.failover().writeTo(run);
    MadeClusters.neverInStep().writeTo(run);
    run.end(Status.COMPLETE);
    return Analysis.of(RunFolder.open(folder));
  }

  @BeforeAll
  static void write() throws IOException {
    RunResult run = run(folder);
    Reports.write(run, folder);
    terminal = TerminalSummary.of(run).replaceAll("\\s+", " ");
    page = Jsoup.parse(folder.resolve("report.html"));
  }

  @Test
  void failoverIsToldInPlainSentences() {
    assertThat(terminal)
        .contains(
            "failover was down for 3.5 s, recovered in 3.5 s and lost or repeated 9 of the writes checked.",
            "It ran on 3 nodes (sentinel).",
            "Failure timers: down-after-milliseconds 3000, quorum unknown.",
            "The kill struck node-1 at 5 s. Writes stopped for 3.5 s. node-2 took the lead after"
                + " 3.5 s. It recovered in 3.5 s. All copies were in step 12 s after the fault, 2 s"
                + " after the restart.",
            "In 50 counters checked, 7 of 600 acknowledged increments were lost. The totals are 2"
                + " too high",
            "30 of 1,200 probe reads (2.5%) were stale, by up to 9.5 s. They came between 15.5 s"
                + " and 16.9 s.");
  }

  @Test
  void troubleAfterTheHealIsNotToldAsASlowRecovery(@TempDir Path other) {
    RunFolder made = MadeTrial.newRun(other);
    new MadeTrial(
            100,
            40,
            (n, at, write) ->
                (at >= 5 && at < 7) || (at >= 28 && at < 30)
                    ? MadeTrial.Answer.REFUSED
                    : MadeTrial.Answer.FAST)
        .fault(5)
        .healed(20)
        .writeTo(made);
    made.end(Status.COMPLETE);
    assertThat(TerminalSummary.of(Analysis.of(RunFolder.open(other))).replaceAll("\\s+", " "))
        .contains(
            "recovered in 2 s (but had new trouble until 10 s after the heal)", "10 s (to rejoin)");
  }

  @Test
  void whatNeverHappenedIsSaidAndNotShownAsZero() {
    assertThat(terminal)
        .contains(
            "The isolation struck node-1 and node-2 at 5 s.",
            "No node was promoted. Not recovered in 2 s, when the next fault struck. The next"
                + " fault came before all copies were in step.",
            "The packet loss struck node-3 at 7 s.",
            "Its copies were not in step when storebench gave up waiting.",
            "The counters are not verified.",
            "Stale reads were not measured, as the store answered no probe write.");
  }

  @Test
  void recoveryTableHasLeadersCopiesAndTheTimersBelowIt() {
    assertThat(column("Reads down")).containsExactly("0 s", "2 s", "23 s");
    assertThat(column("New leader")).containsExactly("3.5 s", "none", "none");
    assertThat(column("Copies in step"))
        .containsExactly("12 s", "next fault came first", "not in step");
    assertThat(page.select("#recovery .note").text())
        .contains("Failure timers of failover (sentinel, 3 nodes): down-after-milliseconds 3000")
        .doesNotContain("lone node");
    assertThat(folder.resolve("summary.md"))
        .content()
        .contains("| **not in step** |", "Failure timers of stuck");
  }

  @Test
  void lossTableHasOneRowATrialHoweverManyFaultsStruck() {
    assertThat(page.select("#losses tbody tr").eachText())
        .containsExactly(
            "failover 0 of 530 7 of 600; 2 too many 2.5%, up to 9.5 s",
            "stuck none acknowledged not verified not measured");
  }

  @Test
  void timelineMarksTheNewLeaderAndTheNodesReturn() throws IOException {
    JsonNode marks = ReportsTest.charts(page).at("/trials/0/timeline/marks");
    assertThat(marks)
        .map(mark -> mark.get("label").asText() + " " + mark.get("atS"))
        .containsExactly(
            "kill 5.0", "node-2 leads 8.5", "restart 15.0", "node-1 back 15.5", "in step 17.0");
  }

  @Test
  void csvHasTheSameFiguresAndNoZeroForOneThatIsMissing() throws IOException {
    List<Map<String, String>> rows = ReportsTest.csv(folder.resolve("summary.csv"));
    assertThat(rows.get(0))
        .containsEntry("topology", "sentinel")
        .containsEntry("fault1_promoted_at_s", "85E-1")
        .containsEntry("fault1_redundancy_s", "12")
        .containsEntry("counters_lost", "7")
        .containsEntry("stale_share", "25E-3");
    assertThat(rows.get(1))
        .containsEntry("fault2_redundancy", "not-in-step")
        .containsEntry("fault2_redundancy_s", "")
        .containsEntry("counters_lost", "not verified")
        .containsEntry("stale_reads", "");
  }

  private static List<String> column(String heading) {
    int place = page.select("#recovery thead th").eachText().indexOf(heading);
    return page.select("#recovery tbody td:eq(" + place + ")").eachText();
  }
}
