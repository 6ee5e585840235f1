package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.MadeTrial.Script;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Episode;
import dev.storebench.results.model.FaultResult.Recovery;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.PlannedFault;
import dev.storebench.results.report.TerminalSummary;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecoveryTest extends Scenes {
  @Test
  void aFreezeShowsInP99AndNotInP50() {
    TrialResult trial = trial(new MadeTrial(1000, 10, frozen(2, 4)).fault(2));

    assertThat(trial.whole().latencyMs().p99()).isCloseTo(1900, within(3.0));
    assertThat(trial.whole().latencyMs().p50()).isCloseTo(1, within(0.001));
    assertThat(trial.whole().requests().notOk()).isZero();
    assertThat(trial.warnings()).isEmpty();
    assertFigures(trial.faults().get(0), 2, 2);
  }

  @Test
  void aFreezeLongerThanTheTimeOutLeavesP99Unmet() {
    Script script =
        (number, at, write) ->
            at >= 2 && at < 3.5
                ? new Answer(Outcome.UNKNOWN, 0.5, 0)
                : frozen(2, 4).answer(number, at, write);
    TrialResult trial = trial(new MadeTrial(1000, 10, script).timeout(0.5).fault(2));

    assertThat(trial.whole().requests()).isEqualTo(new Requests(10_000, 8_500, 0, 1_500, 0));
    assertThat(trial.whole().latencyMs().p99()).isNull();
    assertThat(trial.warnings()).isEmpty();
    assertFigures(trial.faults().get(0), 2, 2);
  }

  @Test
  void refusingForThreeSecondsIsThreeOfEach() {
    FaultResult fault = fault(new MadeTrial(1000, 12, down(2, 5)).fault(2));

    assertFigures(fault, 3, 3);
    assertThat(fault.missed()).isEqualTo(3000);
    assertThat(fault.episodes()).containsExactly(new Episode(2, 5));
    assertThat(fault.p99DuringMs()).isNull();
    assertThat(fault.p99AfterMs()).isBetween(1.0, 1.125);
    assertThat(fault.degraded()).isFalse();
    assertThat(fault.rejoinS()).isNull();
  }

  @Test
  void aWriteOutageShowsInAReadHeavyMix() {
    Script script =
        (number, at, write) -> write ? down(2, 6).answer(number, at, true) : Answer.FAST;
    FaultResult fault = fault(new MadeTrial(1000, 12, script).writeEvery(20).fault(2));

    assertFigures(fault, 4, 4);
    assertThat(fault.readOutageS()).isZero();
    assertThat(fault.writeOutageS()).isEqualTo(fault.outageS());
  }

  @Test
  void idleTimeAtALowRateIsNoOutage() {
    FaultResult fault = fault(new MadeTrial(10, 30, HEALTHY).fault(10));

    assertFigures(fault, 0, 0);
    assertThat(fault.resolutionS()).isEqualTo(8);
  }

  @Test
  void oneHungShardOfThreeIsNoOutage() {
    Script script =
        (number, at, write) ->
            number % 3 == 0 ? frozen(2, 7).answer(number, at, write) : Answer.FAST;
    FaultResult fault = fault(new MadeTrial(600, 13, script).fault(2));

    assertFigures(fault, 0, 5);
    assertThat(fault.missed()).isCloseTo(1000, within(2L));
  }

  @Test
  void slowServiceAfterAnOutageCountsTowardsRecovery() {
    Script script =
        (number, at, write) ->
            at >= 4 && at < 24 ? Answer.ok(0.05) : down(2, 4).answer(number, at, write);
    FaultResult fault = fault(new MadeTrial(200, 30, script).fault(2));

    assertThat(fault.outageS()).isCloseTo(2.05, within(0.01));
    assertThat(fault.recoveryS()).isEqualTo(22);
  }

  @Test
  void aRelapseWithinTheSettleTimeExtendsTheEpisode() {
    FaultResult fault = fault(new MadeTrial(200, 15, down(2, 4, 7, 9)).fault(2).healed(5));

    assertFigures(fault, 2, 7);
    assertThat(fault.episodes()).containsExactly(new Episode(2, 9));
    assertThat(fault.afterRestartS()).isEqualTo(4);
    assertThat(fault.rejoinS()).isZero();
  }

  @Test
  void lateTroubleCountsFromTheFault() {
    assertFigures(fault(new MadeTrial(200, 27, down(17, 21)).fault(2)), 4, 19);
  }

  @Test
  void aHiccupIsNoEpisode() {
    assertThat(fault(new MadeTrial(1000, 10, frozen(6, 6.1)).fault(2)).recoveryS()).isZero();
  }

  @Test
  void anEpisodeNoWorseThanTheBaselinesIsLeftOut() {
    assertThat(fault(new MadeTrial(200, 30, down(5, 5.6, 22, 22.6)).fault(20)).recoveryS())
        .isZero();
    assertThat(fault(new MadeTrial(200, 30, down(5, 5.6, 22, 22.7)).fault(20)).recoveryS())
        .isEqualTo(2.7);
  }

  @Test
  void troubleAfterTheHealIsTheRejoin() {
    TrialResult trial =
        trial(
            "require: {recovery: 2s}",
            new MadeTrial(200, 20, down(2, 3, 10.05, 13)).fault(2).healed(10.05));

    assertThat(trial.faults().get(0).recoveryS()).isEqualTo(1);
    assertThat(trial.faults().get(0).rejoinS()).isEqualTo(2.95);
    assertThat(trial.meetsRequirements()).isFalse();
  }

  @Test
  void aRestartAtOnceIsStillRecovery() {
    FaultResult fault = fault(new MadeTrial(200, 10, down(2, 4)).fault(2).healed(2.01));

    assertThat(fault.recoveryS()).isEqualTo(2);
    assertThat(fault.rejoinS()).isZero();
  }

  @Test
  void aStoreThatStaysDownIsOutToTheEnd() {
    FaultResult fault = fault(new MadeTrial(200, 10, down(2, 10)).fault(2).healed(10));

    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_RECOVERED);
    assertThat(fault.reason()).isEqualTo("Not recovered in 8 s.");
    assertThat(fault.recoveryS()).isNull();
    assertThat(fault.outageS()).isEqualTo(8);
    assertThat(fault.healS()).isNull();
  }

  @Test
  void aRecordCutOffInAFreezeStillShowsTheOutage() {
    FaultResult fault = fault(new MadeTrial(200, 10, frozen(2, 6)).fault(2).killedAt(5));

    assertThat(fault.outageS()).isBetween(2.9, 3.0);
    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_RECOVERED);
  }

  @Test
  void recoveryNeedsTheSettleTimeAfterIt() {
    MadeTrial made = new MadeTrial(200, 10, down(2, 6)).fault(2);

    assertThat(fault(made).recovery()).isEqualTo(Recovery.NOT_RECOVERED);
    assertThat(trial("recovery: {settle: 4s}", made).faults().get(0).recoveryS()).isEqualTo(4);
  }

  @Test
  void aStoreThatLostItsRecordsHasNotRecovered() {
    FaultResult fault =
        fault(
            new MadeTrial(200, 10, down(2, 3))
                .fault(2)
                .event(new TrialEvent.LoadedVerified(100, 1L)));

    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_RECOVERED);
    assertThat(fault.recoveryS()).isNull();
  }

  @Test
  void aLossIsNotChargedToAnEarlierPause() {
    List<FaultResult> faults =
        trial(
                new MadeTrial(200, 15, down(2, 3))
                    .fault("pause", 2)
                    .fault(10)
                    .event(new TrialEvent.LoadedVerified(100, 1L)))
            .faults();

    assertThat(faults)
        .extracting(FaultResult::recovery)
        .containsExactly(Recovery.RECOVERED, Recovery.NOT_RECOVERED);
  }

  @Test
  void aSlowTailAfterwardsIsDegraded() {
    Script script =
        (number, at, write) ->
            at >= 3 && number % 51 == 0 ? Answer.ok(0.05) : down(2, 3).answer(number, at, write);
    FaultResult fault = fault(new MadeTrial(1000, 10, script).fault(2));

    assertThat(fault.recovery()).isEqualTo(Recovery.RECOVERED);
    assertThat(fault.degraded()).isTrue();
  }

  @Test
  void theLimitIsTwiceTheBaselineP99OrElseTheSlo() {
    Script script =
        (number, at, write) -> Answer.ok(at >= 2 && at < 4 ? 0.03 : write ? 0.02 : 0.001);
    MadeTrial made = new MadeTrial(200, 10, script).fault(2);
    FaultResult unaided = fault(made);

    assertThat(unaided.readLimitMs()).isBetween(5.0, 5.625);
    assertThat(unaided.writeLimitMs()).isBetween(40.0, 45.0);
    assertThat(unaided.recoveryS()).isEqualTo(2);
    assertThat(trial("slo: 30ms", made).faults().get(0).recoveryS()).isZero();
  }

  @Test
  void anUnhealthyBaselineGivesAReasonAndNoRecoveryTime() {
    FaultResult fault =
        trial("slo: 100us", new MadeTrial(200, 10, down(2, 3)).fault(2)).faults().get(0);

    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_MEASURABLE);
    assertThat(fault.reason()).contains("only 0% of reads");
    assertThat(fault.recoveryS()).isNull();
    assertThat(fault.outageS()).isCloseTo(1, within(0.01));
  }

  @Test
  void withoutARecoveryAllThatFollowsTheFaultIsDuringAndNothingIsAfter() {
    // 200 of the 1,600 requests from the strike on are refused.
    String shown =
        TerminalSummary.of(run("slo: 100us", new MadeTrial(200, 10, down(2, 3)).fault(2)));

    assertThat(shown).containsPattern("not met \\(12.5% failed\\) +-\n");
  }

  @Test
  void aFaultsFiguresEndAtTheNext() {
    List<FaultResult> faults =
        trial(new MadeTrial(200, 20, down(2, 3, 9, 12)).fault(2).fault(9)).faults();

    assertFigures(faults.get(0), 1, 1);
    assertFigures(faults.get(1), 3, 3);
  }

  @Test
  void aFaultThatWentWrongMakesTheTrialInvalid() {
    PlannedFault kill = new PlannedFault("kill", MadeTrial.nanos(2), null);
    RunResult unstruck = run("", new MadeTrial(200, 4, HEALTHY).planned(kill));
    TrialResult stuck =
        trial(
            new MadeTrial(200, 4, HEALTHY)
                .fault(2)
                .event(new TrialEvent.FaultFailed(0, "no undo")));

    assertThat(unstruck.trials().get(0).valid()).isFalse();
    assertThat(unstruck.exitCode()).isEqualTo(3);
    assertThat(stuck.valid()).isFalse();
    assertThat(stuck.cause()).contains("no undo");
  }

  @Test
  void aFaultThatDoesNotApplyKeepsItsReason() {
    TrialResult trial =
        trial(
            "require: {recovery: 5s}",
            new MadeTrial(200, 4, HEALTHY)
                .planned(new PlannedFault("kill", MadeTrial.nanos(2), "it has no process")));

    assertThat(trial.valid()).isTrue();
    assertThat(trial.faults())
        .containsExactly(FaultResult.without("kill", Recovery.NOT_APPLICABLE, "it has no process"));
    assertThat(trial.meetsRequirements()).isFalse();
  }

  private FaultResult fault(MadeTrial made) {
    return trial(made).faults().get(0);
  }

  private static void assertFigures(FaultResult fault, double outageS, double recoveryS) {
    assertThat(fault.outageS()).isCloseTo(outageS, within(0.01));
    assertThat(fault.recovery()).isEqualTo(Recovery.RECOVERED);
    assertThat(fault.recoveryS()).isEqualTo(recoveryS);
  }
}
