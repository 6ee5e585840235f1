package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scripts.HEALTHY;
import static dev.storebench.engine.load.Scripts.REFUSES;
import static dev.storebench.engine.load.Scripts.between;
import static dev.storebench.engine.load.Scripts.frozen;
import static dev.storebench.engine.load.Scripts.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.engine.load.ScriptedStore.Script;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Outage and recovery in scenes whose right answers are known. The fault strikes at 2 s. */
class MeasuredRecoveryTest {
  private static final Offset<Double> A_SLICE = within(0.101);

  private Scene scene;

  @BeforeEach
  void newScene(@TempDir Path folder) {
    scene = new Scene(folder);
    scene.faultS = 2.0;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void frozenStoreShowsInP99(boolean overlaps) throws IOException {
    scene.overlaps = overlaps;
    scene.timeoutS = 5;
    scene.healS = 4.0;
    TrialResult trial = scene.play(frozen(2, 4));
    assertThat(trial.whole().latencyMs().p99()).isCloseTo(1900, within(30.0));
    assertThat(trial.whole().latencyMs().p50()).isCloseTo(1, within(0.01));
    assertThat(trial.whole().requests().notOk()).isZero();
    assertThat(trial.baseline().latencyMs().max()).isCloseTo(1, within(0.01));
    assertThat(trial.faults().get(0).outageS()).isCloseTo(2, within(0.01));
    // Sixteen connections take 0.13 s over the backlog.
    assertThat(trial.faults().get(0).recoveryS()).isBetween(2.0, 2.201);
    assertThat(MeasuredLoadTest.warnings(trial)).containsExactly("in-flight-limit");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void freezeLongerThanTheTimeoutMissesP99(boolean overlaps) throws IOException {
    scene.overlaps = overlaps;
    scene.timeoutS = 0.5;
    TrialResult trial = scene.play(frozen(2, 4));
    assertThat(trial.whole().requests().notOk()).isBetween(1200L, 1600L);
    assertThat(trial.whole().latencyMs().p99()).isNull();
    assertThat(trial.faults().get(0).outageS()).isCloseTo(2, within(0.01));
  }

  @Test
  void storeThatRestartsEmptyHasNotRecovered() throws IOException {
    TrialResult trial = scene.play(between(2, 99, (clock, request) -> false, HEALTHY));
    assertThat(trial.errors()).extracting(e -> e.errorClass()).containsExactly("missing-record");
    assertThat(trial.faults().get(0).recovery()).isEqualTo(FaultResult.Recovery.NOT_RECOVERED);
    assertThat(trial.faults().get(0).recoveryS()).isNull();
  }

  @Test
  void refusingAtOnceIsAnOutage() throws IOException {
    scene.durationS = 12;
    FaultResult fault = fault(between(2, 5, REFUSES, HEALTHY));
    assertThat(fault.outageS()).isCloseTo(3, within(0.02));
    assertThat(fault.recoveryS()).isCloseTo(3, A_SLICE);
    assertThat(fault.missed()).isCloseTo(3000, within(170L));
  }

  @Test
  void writeOutageShowsInAReadHeavyMix() throws IOException {
    scene.workload = "{mix: {read: 95, update: 5}, value: {fields: 1, size: 8}}";
    scene.durationS = 13;
    Script writesRefused =
        (clock, request) ->
            (request.operation().writes() ? REFUSES : HEALTHY).serve(clock, request);
    FaultResult fault = fault(between(2, 6, writesRefused, HEALTHY));
    assertThat(fault.writeOutageS()).isCloseTo(4, A_SLICE);
    assertThat(fault.readOutageS()).isZero();
    assertThat(fault.recoveryS()).isCloseTo(4, A_SLICE);
  }

  @Test
  void quietStoreHasNoOutage() throws IOException {
    scene.rate = 10.0;
    scene.faultS = 10.0;
    scene.durationS = 25;
    FaultResult fault = fault(HEALTHY);
    assertThat(fault.outageS()).isZero();
    assertThat(fault.recoveryS()).isZero();
  }

  @Test
  void hungShardDoesNotHoldUpTheOthers() throws IOException {
    scene.overlaps = true;
    scene.rate = 500.0;
    scene.durationS = 13;
    scene.workload = "{keys: {distribution: uniform}, mix: {read: 1}, value: {fields: 1, size: 8}}";
    FaultResult fault =
        fault(
            (clock, request) ->
                (Math.floorMod(request.key().toString().hashCode(), 3) == 0
                        ? frozen(2, 7)
                        : HEALTHY)
                    .serve(clock, request));
    assertThat(fault.outageS()).isZero();
    assertThat(fault.missed()).isCloseTo(2500 / 3, within(110L));
    assertThat(fault.recoveryS()).isCloseTo(5, A_SLICE);
  }

  @Test
  void slowTimeAfterAnOutageIsPartOfRecovery() throws IOException {
    scene.rate = 300.0;
    scene.durationS = 31;
    FaultResult fault = fault(between(2, 4, REFUSES, between(4, 24, takes(0.05), HEALTHY)));
    assertThat(fault.outageS()).isCloseTo(2, A_SLICE);
    assertThat(fault.recoveryS()).isCloseTo(22, A_SLICE);
  }

  @Test
  void secondOutageExtendsRecovery() throws IOException {
    scene.rate = 300.0;
    scene.durationS = 16;
    FaultResult fault = fault(between(2, 4, REFUSES, between(7, 9, REFUSES, HEALTHY)));
    assertThat(fault.outageS()).isCloseTo(2, A_SLICE);
    assertThat(fault.recoveryS()).isCloseTo(7, A_SLICE);
  }

  @Test
  void lateOutageCountsFromTheFault() throws IOException {
    scene.rate = 300.0;
    scene.durationS = 28;
    assertThat(fault(between(17, 21, REFUSES, HEALTHY)).recoveryS()).isCloseTo(19, A_SLICE);
  }

  @Test
  void hiccupIsNoEpisode() throws IOException {
    scene.durationS = 12;
    assertThat(fault(frozen(5, 5.1)).recoveryS()).isZero();
  }

  private FaultResult fault(Script script) throws IOException {
    return scene.play(script).faults().get(0);
  }
}
