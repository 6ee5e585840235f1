package dev.storebench.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SideBySideTest {
  @Test
  void everySecondRoundGoesBackwards() throws Exception {
    AtomicInteger turn = new AtomicInteger();
    List<List<Integer>> turns =
        new Timing(3, 1, 1).alternate(List.of(turn::incrementAndGet, turn::incrementAndGet));
    assertThat(turns).containsExactly(List.of(1, 4, 5), List.of(2, 3, 6));
  }

  @Test
  void theMedianOfTheRoundsRatiosIsJudged() {
    List<Double> ours = List.of(4000.0, 9000.0, 1000.0);
    List<Double> theirs = List.of(1000.0, 3000.0, 2000.0);
    assertThat(new Line("rate", ours, "peer", theirs, Target.atLeast(3)).markdown())
        .isEqualTo("| rate | 4,000 | peer | 2,000 | 3 (0.5 to 4) | at least 3.0 | met |");
    assertThat(new Line("rate", ours, "peer", theirs, Target.atLeast(3.1)).missed()).isTrue();
  }

  @Test
  void aFigureThatIsLackingMissesItsTarget() {
    List<Double> lacking = List.of(Double.NaN);
    assertThat(new Line("cpu", lacking, "peer", List.of(1.0), Target.atMost(1)).missed()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {300_000, 1_000_000, 9_000_000})
  void searchEndsJustBelowTheRateThatGetsLate(double limit) throws Exception {
    double found = RateSearch.highest(rate -> new Sample(rate, 1, 0, 1, rate > limit ? 1000 : 50));
    assertThat(found).isBetween(limit / 1.14, limit);
  }

  @Test
  void aRateWhoseRequestsAreNotMadeIsNotHeld() throws Exception {
    assertThat(RateSearch.highest(rate -> new Sample(Math.min(rate, 70_000), 1, 0, 1, 50)))
        .isEqualTo(62_500);
  }

  @Test
  void aSideThatHoldsNoRateGivesNoRatio() {
    assertThatThrownBy(() -> RateSearch.highest(rate -> new Sample(rate, 1, 0, 1, 1000)))
        .hasMessageContaining("no rate was held");
  }
}
