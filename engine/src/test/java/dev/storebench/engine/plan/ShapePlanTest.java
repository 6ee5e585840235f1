package dev.storebench.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.config.InputException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapePlanTest {
  private static Plan plan(String keys) {
    return Suites.plan("{stores: remote, " + keys + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Ramp | a ramp from 0% to 100%
          steps | steps from 25% to 50% to 75% to 100%
          wave | a wave from 20% to 100% and back every 30s
          bursts | 100% with bursts of 500% for 1s every 10s
          {ramp: {0: 0, 0.5min: 12.5 %}} | a ramp from 0/s to 12.5% at 30s
          {Steps: [0.5/s, 2k, 100%]} | steps from 0.5/s to 2,000/s to 100%
          {steps: [1%, 2%, 3%, 4%, 5%, 6%, 7%]} | steps through 7 levels, from 1% to 7%
          {bursts: [0, 100%], every: 2s} | 0/s with bursts of 100% for 200ms every 2s
          """)
  void aShapeIsToldInWordsAndSurvivesTheResolvedSuite(String shape, String words)
      throws IOException {
    Plan plan = plan("rate: 100, shape: " + shape);
    Plan again = Suites.plan(new ObjectMapper().writeValueAsString(plan.resolvedSuite()));

    assertThat(plan.trials().get(0).shape().words()).isEqualTo(words);
    assertThat(again.trials().get(0).shape().words()).isEqualTo(words);
    assertThat(again.resolvedSuite()).isEqualTo(plan.resolvedSuite());
  }

  @Test
  void steadyIsNoShape() {
    assertThat(plan("shape: steady").resolvedSuite()).doesNotContainKey("shape");
  }

  @Test
  void plainLevelsNeedNoRate() {
    assertThat(plan("shape: {ramp: [100, 5k, 0]}").trials().get(0).rate()).isEqualTo(5000);
  }

  @Test
  void aSearchIsSteadyAndTheTrialsAtItsSharesAreNot() {
    List<TrialPlan> trials = plan("rate: [50%, 300], slo: 5ms, shape: ramp").trials();

    assertThat(trials).extracting(trial -> trial.step() == null).containsExactly(false, true, true);
    assertThat(trials)
        .extracting(trial -> trial.shape() != null)
        .containsExactly(false, true, true);
    assertThat(trials.get(1).at(800).shape()).isEqualTo(trials.get(2).shape());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          shape: ramp | closed loop
          rate: [100, max], shape: ramp | closed loop
          rate: find, slo: 5ms, shape: ramp | write rate: 100%
          rate: 100, shape: {ramp: [0, 500]} | make it 500, the highest level
          rate: 100, shape: {ramp: [0.2, 1]} | Write 20% or 0.2/s
          rate: 100, shape: {bursts: [100%, 5x]} | a share of the rate such as 50%
          rate: 100, shape: {ramp: [-5%, 10%]} | from 0%
          rate: 100, shape: {ramp: [0, 0%]} | all the same
          rate: 100, shape: {ramp: 100%} | from 2 to 2000 levels
          rate: 100, shape: [50%, 100%] | cannot be a list
          rate: 100, shape: rmap | ramp
          rate: 100, shape: {every: 5s} | exactly one of
          rate: 100, shape: {ramp: [0, 9%], every: 5s} | only a wave and bursts
          rate: 100, shape: {wave: [0, 9%], for: 5s} | only bursts
          rate: 100, shape: {steps: {5s: 1%, 9s: 2%}} | start at 0s
          rate: 100, shape: {steps: {0s: 1%, 30s: 2%}} | ends at 30s
          rate: 100, shape: {bursts: [1%, 2%], for: 10s} | shorter than
          rate: 100, duration: 10s, shape: bursts | first burst would come at 10s
          rate: 50m, shape: bursts | above 100 million
          rate: 1, shape: {ramp: [0, 1%]} | not one request
          """)
  void whatMakesNoSenseIsRefused(String keys, String advice) {
    assertThatThrownBy(() -> plan(keys))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("suite.yaml", advice);
  }
}
