package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.MadeTrial.Script;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Interval.ErrorTally;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.TrialEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest extends Scenes {
  @Test
  void fastFailuresFlatterNoFigure() {
    TrialResult trial =
        trial(
            new MadeTrial(
                1000, 4, (number, at, write) -> write ? Answer.REFUSED : Answer.ok(0.01)));

    assertThat(trial.whole().okLatencyMs().p50()).isCloseTo(10, withinPercentage(0.1));
    assertThat(trial.whole().latencyMs().p99()).isNull();
    assertThat(trial.whole().latencyMs().max()).isNull();
    assertThat(trial.whole().throughput()).isCloseTo(500, within(2.0));
    assertThat(trial.errors())
        .containsExactly(new ErrorTally("refused", Outcome.FAILED, 2000, "at 0"));
    assertThat(trial.warnings()).isEmpty();
  }

  @Test
  void overallPercentilesComeFromMergedHistograms() {
    TrialResult trial =
        trial(
            new MadeTrial(1000, 4, (number, at, write) -> Answer.ok(write ? 0.1 : 0.001))
                .writeEvery(200));

    assertThat(trial.whole().latencyMs().p99()).isCloseTo(1, withinPercentage(0.1));
    assertThat(trial.whole().latencyMs().p999()).isCloseTo(100, withinPercentage(0.1));
    assertThat(trial.operations().get("update").latencyMs().p50())
        .isCloseTo(100, withinPercentage(0.1));
  }

  @Test
  void requestsThatAreNotOkRankSlowest() {
    Script script =
        (number, at, write) -> number < 10 ? Answer.REFUSED : Answer.ok((number - 9) / 1e6);
    Figures figures = trial(new MadeTrial(1000, 1, script)).whole();

    assertThat(figures.latencyMs().p50()).isCloseTo(0.5, withinPercentage(0.1));
    assertThat(figures.latencyMs().p99()).isCloseTo(0.99, withinPercentage(0.1));
    assertThat(figures.latencyMs().p999()).isNull();
    assertThat(figures.okLatencyMs().p50()).isCloseTo(0.495, withinPercentage(0.1));
    assertThat(figures.fewSamples()).containsExactly(Percentile.P999);
    assertThat(figures.curve())
        .filteredOn(point -> point.percentile() == 99)
        .extracting(Figures.CurvePoint::latencyMs)
        .containsExactly(figures.latencyMs().p99());
  }

  @Test
  void countsPassThirtyTwoBits() {
    Figures figures = trial(new MadeTrial(1000, 5, down(1, 1.025)).times(1_000_000)).whole();

    assertThat(figures.requests())
        .isEqualTo(new Requests(5_000_000_000L, 4_975_000_000L, 25_000_000, 0, 0));
    assertThat(figures.latencyMs().p99()).isCloseTo(1, withinPercentage(0.1));
    assertThat(figures.latencyMs().p999()).isNull();
  }

  @Test
  void aBacklogDrainedAfterTheEndIsNoThroughput() {
    Script halfAsFast = (number, at, write) -> new Answer(Outcome.OK, at + 0.001, 0.001);
    TrialResult trial = trial(new MadeTrial(1000, 4, halfAsFast));

    assertThat(trial.whole().requests().ok()).isEqualTo(4000);
    assertThat(trial.whole().throughput()).isEqualTo(500);
    assertThat(trial.whole().serviceTimeMs().p99()).isCloseTo(1, withinPercentage(0.1));
    assertThat(codes(trial)).containsExactly("rate-not-sustained");
  }

  @Test
  void expiredRequestsMeanTheRateWasNotSustained() {
    Script script =
        (number, at, write) -> number % 20 == 0 ? new Answer(Outcome.NOT_SENT, 1, 0) : Answer.FAST;

    assertThat(codes(trial(new MadeTrial(1000, 2, script).timeout(1))))
        .containsExactly("rate-not-sustained");
    assertThat(codes(trial(new MadeTrial(1000, 2, script).timeout(1).late(1))))
        .containsExactly("generator-late");
  }

  @Test
  void aStandingQueueIsNotSustainedButDistanceIs() {
    Script queued = (number, at, write) -> new Answer(Outcome.OK, 0.8, 0.2);
    // 1.47 s and 1.48 s lie in buckets whose edges are 134 ms apart.
    Script far = (number, at, write) -> Answer.ok(at < 1 ? 1.47 : 1.48);

    assertThat(codes(trial(new MadeTrial(500, 4, queued).atInFlightLimit())))
        .containsExactly("rate-not-sustained", "in-flight-limit");
    assertThat(codes(trial(new MadeTrial(500, 4, far)))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "0.0009, 0.001, false, true",
    "0.002,  0.010, false, true",
    "0.002,  0.005, true,  true",
    "0.030,  0.100, true,  true",
    "0.030,  0.050, true,  false"
  })
  void latenessIsJudgedByItsSizeAndShare(double lateS, double p99S, boolean warns, boolean valid) {
    TrialResult trial =
        trial(new MadeTrial(1000, 1, (number, at, write) -> Answer.ok(p99S)).late(lateS));

    assertThat(codes(trial).contains("generator-late")).isEqualTo(warns);
    assertThat(trial.valid()).isEqualTo(valid);
  }

  @Test
  void anOutageCannotHideALateBaseline() {
    assertThat(codes(trial(new MadeTrial(1000, 10, frozen(2, 4)).fault(2).late(0.002))))
        .containsExactly("generator-late");
  }

  @Test
  void underAThousandRequestsAreInsignificant() {
    assertThat(codes(trial(new MadeTrial(999, 1, HEALTHY)))).containsExactly("insignificant-load");
    assertThat(codes(trial(new MadeTrial(1000, 1, HEALTHY)))).isEmpty();
  }

  @Test
  void onlyStoresOfDifferentDurabilityAreUnequal() {
    assertThat(run("", promising("a", "sync"), promising("b", "async")).trials())
        .allSatisfy(trial -> assertThat(codes(trial)).containsExactly("unequal-guarantees"));
    assertThat(
            run("", promising("a", "sync"), promising("b", "sync"), promising("c", null)).trials())
        .allSatisfy(trial -> assertThat(codes(trial)).isEmpty());
  }

  @Test
  void storesThatWriteToDifferentNumbersOfNodesAreUnequal() {
    MadeTrial three =
        promising("b", "sync")
            .event(new TrialEvent.Described("s", "d", "sync", 3, null, "p", List.of()));
    assertThat(run("", promising("a", "sync"), three).trials().get(0).warnings())
        .singleElement()
        .satisfies(
            warning ->
                assertThat(warning.message())
                    .contains("nodes", "(a: 1, b: 3)")
                    .doesNotContain("durability"));
  }

  @ParameterizedTest
  @CsvSource({"sync, 0.04, true", "sync, 18, false", "async, 0.04, false"})
  void aSyncTooFastForADiskIsNamedWhereTheStoreReliesOnIt(
      String durability, double millis, boolean warns) {
    long nanos = Math.round(millis * 1e6);
    TrialResult trial =
        trial(promising("a", durability).event(new TrialEvent.SyncCost(50, nanos, nanos, "tmpfs")));
    assertThat(trial.syncCost().p50Ms()).isEqualTo(millis);
    assertThat(codes(trial).contains("implausible-sync")).isEqualTo(warns);
  }

  private static MadeTrial promising(String store, String durability) {
    return new MadeTrial(1000, 1, HEALTHY)
        .store(store)
        .event(
            new TrialEvent.Described(
                "server", "driver", durability, 1, null, "promise", List.of()));
  }
}
