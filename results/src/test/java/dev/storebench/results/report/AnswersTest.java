package dev.storebench.results.report;

import static dev.storebench.results.report.SampleRuns.repeats;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent.Audited;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The sentences and the table at the top. A trial's p99 is four times the median that it is given.
 */
class AnswersTest {
  private static String top(RunResult run) {
    return TerminalSummary.of(run).replaceAll("\\s+", " ");
  }

  private static String top(List<Stream<SampleTrial>> stores) {
    return top(SampleRuns.of(stores));
  }

  @Test
  void twofoldSlowdownNamesTheWinnerWhicheverNameComesFirst() {
    assertThat(top(List.of(repeats("a", 0.49, 0.5, 0.51), repeats("b", 0.98, 1, 1.02))))
        .contains("a has the lowest p99: 0.5 times that of b (95% interval 0.478 to 0.523).");
    assertThat(
            top(
                List.of(
                    repeats("b", 0.49, 0.5, 0.51),
                    repeats("a", 0.98, 1, 1.02),
                    repeats("c", 2, 2.1, 2.2))))
        .contains("b has the lowest p99: 0.5 times that of the next, a (95% interval 0.4");
  }

  @Test
  void jobsThatUnansweredTakesMayHaveRemovedAreNotBlamedOnTheStore() {
    assertThat(top(lostJobs(51)))
        .contains("lost 1 of the writes checked (takes without an answer may have removed them).");
    assertThat(top(lostJobs(0))).contains("lost 1 of the writes checked.");
  }

  private static RunResult lostJobs(long unanswered) {
    Audited jobs =
        new Audited("jobs", Audited.Kind.TAKEN, 4823, false, 1L, 0L, 0L, unanswered, null);
    return SampleTrial.run(new SampleTrial("a", 1).killed(0L).audited(jobs));
  }

  @Test
  void lossInAnInvalidTrialIsToldAndUpsetsNoCount() {
    SampleTrial lossy = new SampleTrial("a", 1).number(2).killed(9L).invalid("late");

    assertThat(top(SampleTrial.run(new SampleTrial("a", 1).killed(0L), lossy)))
        .contains("and lost 9 of the writes checked.");
    assertThat(top(SampleTrial.run(new SampleTrial("a", 1).killed(null), lossy)))
        .contains("lost 9 of the writes checked, with losses not verified in 1 of 2 trials.");
    RunResult alone = SampleTrial.run(lossy);
    assertThat(top(alone))
        .contains("After the kill: a lost 9 of the writes checked, in a trial that is not sound.");
    assertThat(Overview.of(new Trials(alone), alone.criteria()).rows().get(0).cells())
        .contains(Cell.bad("9"));
  }

  @Test
  void trialsThatFailedAreNotSaidToHaveMetTheSlo() {
    assertThat(
            top(
                SampleTrial.run(
                    new SampleTrial("a", 1), new SampleTrial("a", 1).number(2).unreachable("no"))))
        .contains("met the SLO in every sound trial.");
  }

  @Test
  void shareOfCapacityDoesNotAskForTrialsThatItHas() {
    Rate share = new Rate(Rate.Kind.SHARE, 0.6);
    RunResult run =
        SampleTrial.run(
            "share",
            Status.COMPLETE,
            List.of(),
            List.of(),
            List.of(
                SampleRuns.search("a", 1, Capacity.Finding.FOUND, 8000),
                SampleRuns.search("b", 1, Capacity.Finding.FOUND, 4000)),
            null,
            Stream.concat(repeats("a", 0.49, 0.5, 0.51), repeats("b", 0.98, 1, 1.02))
                .map(trial -> trial.asked(share))
                .toArray(SampleTrial[]::new));

    assertThat(top(run))
        .contains("To compare the capacities, add find to the rates.", "a has the lowest p99")
        .doesNotContain("No winner", "--trials 3");
  }

  @Test
  void storeAgainstItselfGetsNoWinner() {
    assertThat(top(List.of(repeats("a", 0.5, 0.7, 0.6), repeats("b", 0.6, 0.5, 0.7))))
        .contains("No winner in p99: the trials do not single out one of a and b.")
        .doesNotContain("lowest");
    assertThat(top(List.of(repeats("a", 0.5, 0.501, 0.502), repeats("b", 0.5, 0.501, 0.502))))
        .contains("No winner in p99: a and b are equivalent, within 5%.");
  }

  @Test
  void beatingAllButOneIsNoWin() {
    assertThat(
            top(
                List.of(
                    repeats("a", 0.5, 0.55, 0.6),
                    repeats("b", 0.52, 0.6, 0.7),
                    repeats("c", 5, 5.1, 5.2))))
        .contains("do not single out one of a and b.")
        .doesNotContain("lowest");
  }

  @Test
  void twoTrialsNameNoWinnerHoweverFarApart() {
    assertThat(top(List.of(repeats("a", 0.01, 0.01), repeats("b", 1, 1))))
        .contains("No winner can be named", "--trials 3")
        .doesNotContain("lowest");
  }

  @Test
  void winnerOverAStoreThatFailedIsOnlyOfThoseMeasured() {
    assertThat(
            top(
                List.of(
                    repeats("a", 0.49, 0.5, 0.51),
                    repeats("b", 0.98, 1, 1.02),
                    repeats("c", 1, 1, 1).map(t -> t.unreachable("refused")))))
        .contains(
            "Of the stores that were measured, a has the lowest", "There is no sound trial of c.")
        .containsOnlyOnce("failed: refused")
        .contains("! c, in 3 of 3 trials, failed: refused.");
  }

  @Test
  void sloIsAnsweredWithItsMarginAndItsDoubt() {
    assertThat(
            top(
                List.of(
                    repeats("a", 0.2, 0.25, 0.2),
                    repeats("b", 0.8, 1, 1.2),
                    repeats("c", 1, 1, 2),
                    repeats("d", 2, 2.5, 3))))
        .contains(
            "a (80% to spare) and b (4% to spare) met the SLO in every trial.",
            "For b that is not sure",
            "c met the SLO in only 2 of 3 trials.",
            "d (100% over) missed the SLO in every trial.");
  }

  @Test
  void figureThatOneTrialLacksIsNotAveragedAway() {
    assertThat(
            top(
                SampleTrial.run(
                    new SampleTrial("a", 0.25),
                    new SampleTrial("a", 0.5).number(2),
                    new SampleTrial("a", 0.1).number(3).requests(60_000, 6_000))))
        .contains("2 ms (not met in 1 of 3; others", "met in 2 of 3");
    assertThat(
            top(
                SampleTrial.run(
                    new SampleTrial("a", 1).killed(3L),
                    new SampleTrial("a", 1).number(2).killed(0L),
                    new SampleTrial("a", 1).number(3).neverRecovered())))
        .contains(
            "After the kill, at worst: a was down for 20 s, did not recover in 1 of 3 trials and lost 3 of the writes checked, with losses not verified in 1 of 3 trials.",
            "4.3 s (4.3 / 4.3 / 20)",
            "4.6 s (not recovered in 1 of 3;",
            "3 (not verified in 1 of 3;");
  }

  @Test
  void capacityIsGivenWithWhatDiffersBeforeIt() {
    assertThat(top(SampleRuns.searched()))
        .containsSubsequence(
            "What differs: - The runs had other seeds: 7 and 8. - From monday: The machine has 8 cores",
            "The highest rate with a p99 within 5 ms was 8,000/s for redis and at least 2,000/s for sqlite.",
            "1 of 4 checks showed a regression",
            "! redis (ycsb-a at 2,000/s): It doubled.");
  }

  @Test
  void hundredTrialsAreAShortSummary() {
    String text = TerminalSummary.of(SampleRuns.grid(5, 5, 4));
    assertThat(text.lines()).hasSizeLessThan(100);
    assertThat(text).containsOnlyOnce("(shared-machine)");
  }
}
