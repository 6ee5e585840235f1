package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.MadeTrial.Script;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Outcome;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrendTest extends Scenes {
  @ParameterizedTest
  @CsvSource({
    "1, 1.3, true",
    "1.3, 1, true",
    "1, 1.2, false",
    "1.2, 1, false",
    "0.02, 0.06, false"
  })
  void aLastingChangeOfOverAQuarterIsNotSteady(double earlyMs, double lateMs, boolean warns) {
    Script spread =
        (number, at, write) ->
            Answer.ok((at < 5 ? earlyMs : lateMs) / 1000 * (0.5 + number % 200 / 200.0));

    assertThat(warns(new MadeTrial(200, 10, spread))).isEqualTo(warns);
  }

  @Test
  void writesThatSlowAreNamedAmongSteadyReads() {
    Script script = (number, at, write) -> Answer.ok(write ? 0.002 * (1 + (int) at) : 0.001);

    assertThat(trial(new MadeTrial(500, 10, script).writeEvery(5)).warnings())
        .singleElement()
        .extracting(TrialResult.Warning::message)
        .asString()
        .containsPattern("median latency of writes rose from 2.0\\d ms to 19.9 ms");
  }

  @Test
  void aClosedLoopThatLosesThroughputIsNotSteady() {
    Script halved = (number, at, write) -> at >= 5 && write ? Answer.REFUSED : Answer.FAST;

    assertThat(trial(new MadeTrial(200, 10, halved).closedLoop()).warnings())
        .singleElement()
        .extracting(TrialResult.Warning::message)
        .asString()
        .contains("the throughput fell from 200 to 100 requests a second");
    assertThat(warns(new MadeTrial(200, 10, halved))).isFalse();
  }

  @Test
  void noiseIsSteady() {
    Random random = new Random(1);
    for (int trial = 0; trial < 10; trial++) {
      double[] level = random.doubles(10, 0.8, 1.2).toArray();
      Script noisy =
          (number, at, write) ->
              Answer.ok(0.001 * level[(int) at] * Math.exp(0.7 * random.nextGaussian()));

      assertThat(warns(new MadeTrial(200, 10, noisy))).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 2", "4, 6", "8, 10"})
  void oneHiccupIsSteady(double fromS, double toS) {
    Script script = (number, at, write) -> Answer.ok(at >= fromS && at < toS ? 0.05 : 0.001);

    assertThat(warns(new MadeTrial(200, 10, script))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"200, 10, true", "198, 10, false", "400, 9, false"})
  void aTrendNeedsEnoughRequestsAndTime(int rate, int seconds, boolean warns) {
    assertThat(warns(new MadeTrial(rate, seconds, slowerFrom(5)))).isEqualTo(warns);
  }

  @Test
  void aGrowingQueueIsToldOnce() {
    Script queue = (number, at, write) -> new Answer(Outcome.OK, at / 5 + 0.001, 0.001);

    assertThat(codes(trial(new MadeTrial(200, 10, queue)))).containsExactly("rate-not-sustained");
  }

  @Test
  void withFaultsOnlyTheBaselineIsJudged() {
    assertThat(warns(new MadeTrial(200, 20, slowerFrom(10)).fault(10))).isFalse();
    assertThat(warns(new MadeTrial(200, 20, slowerFrom(5)).fault(10))).isTrue();
  }

  @Test
  void aRecordThatIsCutOffIsJudgedAsFarAsItGoes() {
    assertThat(warns(new MadeTrial(200, 40, slowerFrom(5)).killedAt(10))).isTrue();
  }

  private static Script slowerFrom(double fromS) {
    return (number, at, write) -> Answer.ok(at < fromS ? 0.001 : 0.002);
  }

  private boolean warns(MadeTrial trial) {
    return codes(trial(trial)).contains("not-steady");
  }
}
