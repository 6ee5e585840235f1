package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.folder.NotApplicable;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalSummaryTest {
  /** The summary on one line, so that a test need not know where it wraps. */
  private static String words(RunResult run) {
    return TerminalSummary.of(run).replaceAll("\\s+", " ");
  }

  private static String words(SampleTrial... trials) {
    return words(SampleTrial.run(trials));
  }

  private static SampleTrial store() {
    return new SampleTrial("redis", 0.25);
  }

  @Test
  void faultIsToldInPlainSentences() {
    assertThat(words(store().killed(3L)))
        .contains("The kill struck node-1 at 10 s. Writes stopped for 4.3 s.")
        .contains("It recovered in 4.6 s, 0.6 s of that after the restart.")
        .contains("3 of 8,570 acknowledged probe writes were lost.")
        .contains("They were written between 9.97 s and 9.99 s.")
        .doesNotContain("power cut");
  }

  @Test
  void tableShowsTheBaselineWithTheWholeRunBesideIt() {
    assertThat(words(store().killed(3L)))
        .contains(
            "redis 1 ms 2,000/s met 4.3 s 4.6 s 3",
            "Over the whole run it served 1,940 a second; p99 was not met (3.2% failed).");
  }

  @Test
  void p99DuringAFaultGivesTheShareThatFailedThen() {
    assertThat(words(store().killed(3L))).contains("1 ms not met (50% failed) 1.25 ms");
  }

  @Test
  void zeroLossAfterAKillComesWithItsLimits() {
    assertThat(words(store().killed(0L)))
        .contains("0 of 8,570 acknowledged probe writes were lost. kill -9 is no power cut")
        .contains("the shortest window of loss that it is sure to see is 10 ms");
  }

  @Test
  void unfinishedReadBackIsNotVerifiedAndNeverZero() {
    assertThat(words(store().killed(null)))
        .contains("Lost writes are not verified")
        .doesNotContain("of 8,570");
  }

  @Test
  void childJvmShowsItsOwnCostsApart() {
    assertThat(words(store().killed(0L)))
        .contains("child JVM", "socket's 0.021 ms at p50 and 0.08 ms at p99", "start took 0.25 s");
    assertThat(words(store())).doesNotContain("child JVM");
  }

  @Test
  void storeThatStaysDownHasNoRecoveryTime() {
    assertThat(words(store().neverRecovered()))
        .contains("It had not recovered in 20 s. Writes still failed at the end.");
  }

  @Test
  void onlyPercentilesWithUnderTenSamplesBeyondAreMarked() {
    assertThat(words(store().requests(999, 0)))
        .contains("redis 1 ms* ", "* Rests on fewer than ten");
    assertThat(words(store().requests(1_000, 0))).doesNotContain("*");
  }

  @Test
  void closedLoopLatencyIsCalledServiceTime() {
    assertThat(words(store().rate(null)))
        .contains("latency is service time", "p99 service time was 1 ms");
    assertThat(words(store())).doesNotContain("service time");
  }

  @Test
  void failedStoreHasItsCauseAndNoFigures() {
    assertThat(words(store().unreachable("127.0.0.1:1 refused the connection")))
        .contains("redis [failed] not measured - -")
        .contains("! redis failed: 127.0.0.1:1 refused the connection.")
        .doesNotContain(" 0/s");
  }

  @Test
  void linesOfAServersLogStayApart() {
    assertThat(
            TerminalSummary.of(SampleTrial.run(store().unreachable("Its log ends:\n  one\n  two"))))
        .contains("Its log ends:\n!   one\n!   two");
  }

  @Test
  void invalidTrialIsFlaggedAndCountsInNoFigure() {
    assertThat(words(store().invalid("the generator was late")))
        .contains(
            "redis [invalid] not measured", "do not rely on its figures: the generator was late.");
  }

  @Test
  void warningsAndMissedRequirementsNameTheirStores() {
    String text =
        words(
            store().warned("not-steady", "It still trends.").missed("p99", "1 ms is over 0.5 ms."),
            new SampleTrial("sqlite", 1).warned("not-steady", "It still trends."));
    assertThat(text)
        .contains("Warning: redis; sqlite: It still trends. (not-steady)")
        .contains("! redis missed require.p99: 1 ms is over 0.5 ms.");
  }

  @Test
  void whatWasLeftOutOrEmulatedIsStatedWithItsReason() {
    RunResult run =
        SampleTrial.run(
            "crash",
            Status.COMPLETE,
            List.of(new NotApplicable("cache", "ycsb-e", "it has no key order")),
            store().withoutFault("it has no process").emulating("scan", "by a sorted set"));
    assertThat(words(run))
        .contains("ycsb-e is not applicable to cache, and was not run: it has no key order.")
        .contains("The pause is not applicable: it has no process.")
        .contains("Its scan is emulated: by a sorted set.")
        .doesNotContain("not verified");
  }

  @Test
  void eachRateHasARowAndTrialsShareIt() {
    assertThat(
            words(
                new SampleTrial("redis", 3).number(2),
                store(),
                new SampleTrial("redis", 0.1).rate(500.0)))
        .containsSubsequence(
            "[ycsb-a at 500/s] redis 1 0.4 ms", "[ycsb-a at 2,000/s] redis 2 6.5 ms (1 / 12)");
  }

  @Test
  void linesFitOneHundredColumnsWhateverTheNames() {
    String text =
        TerminalSummary.of(
            SampleTrial.run(
                new SampleTrial("x".repeat(250), 1234).neverRecovered(),
                new SampleTrial("庫".repeat(120), 0.001).killed(0L),
                store().unreachable("y".repeat(300))));
    assertThat(text.replace("庫", "ww").lines())
        .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(100));
    assertThat(text).contains("not recovered in 20 s", "0 of 8,570", "p99 after");
  }

  @Test
  void controlCharactersInNamesDoNotReachTheTerminal() {
    String name = "a\033[2J\rb\233c\u202Ed";
    String text =
        TerminalSummary.of(
            SampleTrial.run(name, Status.COMPLETE, List.of(), new SampleTrial(name, 1).killed(0L)));
    assertThat(text).contains("a?[2J b?c?d").doesNotContain("\033", "\r", "\233", "\u202E");
  }
}
