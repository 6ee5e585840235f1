package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scripts.HEALTHY;
import static dev.storebench.engine.load.Scripts.REFUSES;
import static dev.storebench.engine.load.Scripts.between;
import static dev.storebench.engine.load.Scripts.frozen;
import static dev.storebench.engine.load.Scripts.servesAtMost;
import static dev.storebench.engine.load.Scripts.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.engine.load.ScriptedStore.Script;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Recovery;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Known answers under a rate that changes. 100% is 300 a second, and a fault strikes at 3 s. */
class MeasuredShapeTest {
  private static final Offset<Double> A_SLICE = within(0.101);
  private static final String LULL = "{steps: {0s: 100%, 4s: 0, 10s: 100%}}";
  private static final Pattern BEHIND =
      Pattern.compile(
          "behind at (\\S+) s when (\\S+) .* served (\\S+) a second of up to (\\S+)\\. ");

  private Scene scene;

  @BeforeEach
  void newScene(@TempDir Path folder) {
    scene = new Scene(folder);
    scene.rate = 300.0;
    scene.durationS = 12;
    scene.faultS = 3.0;
    scene.connections = 4;
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(
      strings = {
        "{ramp: [100%, 0]}",
        "{ramp: [20%, 200%]}",
        "{wave: [20%, 100%], every: 4s}",
        "{bursts: [40%, 400%], every: 2s, for: 300ms}",
        // Few requests see the fault, among very many that do not.
        "{steps: {0s: 100%, 2.5s: 15%, 5s: 1500%, 6s: 100%}}"
      })
  void oneFreezeReadsTheSameUnderAnyShape(String shape) throws IOException {
    scene.shape = shape;
    scene.healS = 5.0;
    scene.connections = 16;

    TrialResult trial = scene.play(frozen(3, 5));

    FaultResult fault = trial.faults().get(0);
    assertThat(fault.outageS()).isCloseTo(2, within(0.06));
    assertThat(fault.recoveryS()).isCloseTo(2, A_SLICE);
    assertThat(fault.rejoinS()).isZero();
    assertThat(fault.degraded()).isFalse();
    // All that were due in the freeze, and a few that met its backlog.
    long due = trial.timeline().requests(30, 50).scheduled();
    assertThat(fault.missed()).isBetween(due - 5, due + 70);
    assertThat(codes(trial)).isSubsetOf("insignificant-load");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ramp: [100%, 0]}", "{ramp: [0, 100%]}", "{steps: [100%, 1%, 0, 100%]}"})
  void aHealthyStoreHasNoOutageHoweverLittleIsDue(String shape) throws IOException {
    scene.shape = shape;

    FaultResult fault = fault(HEALTHY);

    assertThat(fault.outageS()).isZero();
    assertThat(fault.recoveryS()).isZero();
    assertThat(fault.missed()).isZero();
  }

  @Test
  void troubleInAQuietTimeCountsAndAHiccupInABurstDoesNot() throws IOException {
    scene.shape = "{steps: {0s: 100%, 2s: 10%, 6s: 1000%, 7s: 100%}}";

    assertThat(fault(between(3, 4, REFUSES, HEALTHY)).recoveryS()).isCloseTo(1, A_SLICE);
    scene.connections = 16;
    assertThat(fault(frozen(6.5, 6.6)).recoveryS()).isZero();
  }

  @Test
  void aLateOutageCountsOnARisingRamp() throws IOException {
    scene.shape = "{ramp: [20%, 150%]}";
    scene.durationS = 17;
    scene.timeoutS = 5;
    scene.connections = 16;

    assertThat(fault(frozen(9, 11)).recoveryS()).isCloseTo(8, A_SLICE);
  }

  @Test
  void aStoreThatStaysDownHasNotRecoveredAsTheRateFades() throws IOException {
    scene.shape = "{ramp: {0s: 100%, 10s: 0}}";

    FaultResult fault = fault(between(3, 99, REFUSES, HEALTHY));

    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_RECOVERED);
    assertThat(fault.reason()).doesNotContain("healthy");
    assertThat(fault.outageS()).isCloseTo(7, within(0.6));
  }

  @Test
  void anOutageThatEndsInALullCountsAsFarAsItWasSeen() throws IOException {
    scene.shape = LULL;
    scene.durationS = 16;

    TrialResult trial = scene.play(between(3, 7, REFUSES, HEALTHY));

    assertThat(trial.faults().get(0).outageS()).isCloseTo(1, within(0.03));
    assertThat(trial.faults().get(0).recoveryS()).isCloseTo(1, A_SLICE);
    assertThat(message(trial, "fault-in-lull")).startsWith("No request was due from 4 s to 10 s");
  }

  @Test
  void requestsThatWaitIntoALullSeeTheOutageEnd() throws IOException {
    scene.shape = LULL;
    scene.durationS = 16;
    scene.timeoutS = 5;

    FaultResult fault = fault(frozen(3, 6));

    assertThat(fault.outageS()).isCloseTo(3, within(0.03));
    assertThat(fault.recoveryS()).isCloseTo(3, A_SLICE);
  }

  @Test
  void anOutageOnBothSidesOfALullIncludesIt() throws IOException {
    scene.shape = LULL;
    scene.durationS = 18;

    FaultResult fault = fault(between(3, 12, REFUSES, HEALTHY));

    assertThat(fault.outageS()).isCloseTo(9, within(0.03));
    assertThat(fault.recoveryS()).isCloseTo(9, A_SLICE);
  }

  @Test
  void aLullIsNoSignOfRecovery() throws IOException {
    scene.shape = LULL;

    FaultResult fault = fault(between(3, 7, REFUSES, HEALTHY));

    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_MEASURABLE);
    assertThat(fault.reason()).contains("due for less than the 5 s");
  }

  @Test
  void aFaultThatPassesInALullHasNoFigures() throws IOException {
    scene.shape = LULL;
    scene.durationS = 16;
    scene.faultS = 5.0;
    scene.healS = 8.0;

    FaultResult fault = fault(frozen(5, 8));

    assertThat(fault.outageS()).isNull();
    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_MEASURABLE);
  }

  @Test
  void aPeakThatTheStoreNeverHeldIsNotLaidToTheFault() throws IOException {
    scene.shape = "{ramp: [10%, 200%]}";
    scene.faultS = 2.0;

    FaultResult fault = fault(between(2, 3, REFUSES, servesAtMost(500)));

    assertThat(fault.outageS()).isCloseTo(1, within(0.05));
    assertThat(fault.recovery()).isEqualTo(Recovery.NOT_MEASURABLE);
    assertThat(fault.reason()).contains("The load cannot be told from the fault");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {ramp: [0, 200%]}                                 | 6 | 325 | 575
          {ramp: [200%, 0]}                                 | 0 | 575 | 575
          {steps: [50%, 90%, 130%]}                         | 8 | 390 | 390
          {wave: [10%, 130%]}                               | 4 | 340 | 388
          {bursts: [20%, 400%], every: 5s, for: 300ms}      | 5 | 1200 | 1200
          """)
  void aFullStoreIsToldWhereItFellBehind(String shape, double atS, double first, double peak)
      throws IOException {
    scene.shape = shape;
    scene.faultS = null;
    scene.arrivals = Arrivals.EVEN;

    Matcher told =
        BEHIND.matcher(
            message(scene.play(servesAtMost(300)), "rate-not-sustained").replace(",", ""));

    assertThat(told.find()).isTrue();
    assertThat(Double.valueOf(told.group(1))).isCloseTo(atS, within(0.21));
    assertThat(Double.valueOf(told.group(2))).isCloseTo(first, withinPercentage(4));
    assertThat(Double.valueOf(told.group(3))).isCloseTo(300, withinPercentage(2));
    assertThat(Double.valueOf(told.group(4))).isCloseTo(peak, withinPercentage(4));
  }

  @Test
  void neitherAStallNorASlowStoreNorLatencyThatFollowsTheLoadIsWarnedOf() throws IOException {
    scene.shape = "{ramp: [100%, 200%]}";
    scene.faultS = null;
    scene.overlaps = true;
    scene.timeoutS = 5;

    assertThat(codes(scene.play(frozen(10, 11.5)))).isEmpty();
    assertThat(codes(scene.play(takes(0.15)))).isEmpty();
    assertThat(codes(scene.play(between(0, 6, HEALTHY, takes(0.003))))).isEmpty();
  }

  @Test
  void aTrendBetweenLikeLoadsIsWarnedOf() throws IOException {
    scene.shape = "{wave: [100%, 150%]}";
    scene.faultS = null;

    assertThat(codes(scene.play(between(0, 6, HEALTHY, takes(0.003)))))
        .containsExactly("not-steady");
  }

  private FaultResult fault(Script script) throws IOException {
    return scene.play(script).faults().get(0);
  }

  private static List<String> codes(TrialResult trial) {
    return MeasuredLoadTest.warnings(trial);
  }

  private static String message(TrialResult trial, String code) {
    assertThat(codes(trial)).contains(code);
    return trial.warnings().get(codes(trial).indexOf(code)).message();
  }
}
