package dev.storebench.results.compare;

import static dev.storebench.results.compare.MadeGroups.capacity;
import static dev.storebench.results.compare.MadeGroups.latency;
import static dev.storebench.results.compare.MadeGroups.noisy;
import static dev.storebench.results.compare.MadeGroups.searched;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Contrast.Verdict;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Spread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonsTest {
  private static final double E = Math.E;

  /** Logs 0, 1, 2 against 3, 4, 5: a standard error of sqrt(2/3) with 4 degrees of freedom. */
  @ParameterizedTest
  @CsvSource({"0, 2.776", "3, 5.598"})
  void intervalIsWelchsWithTheTablesValueOfT(int otherStores, double t) {
    List<Group> groups =
        new ArrayList<>(
            List.of(
                latency("a", 1.0, E, E * E), latency("b", Math.exp(3), Math.exp(4), Math.exp(5))));
    IntStream.range(0, otherStores).forEach(i -> groups.add(latency("c" + i, 1.0, 1.0, 1.0)));

    Contrast contrast = Comparisons.of(groups).get(0).contrast();

    assertThat(Math.log(contrast.ratio())).isCloseTo(-3, within(1e-9));
    assertThat(Math.log(contrast.low())).isCloseTo(-3 - t * Math.sqrt(2.0 / 3), within(1e-3));
    assertThat(Math.log(contrast.high())).isCloseTo(-3 + t * Math.sqrt(2.0 / 3), within(1e-3));
    assertThat(contrast.verdict())
        .isEqualTo(otherStores == 0 ? Verdict.BETTER : Verdict.INCONCLUSIVE);
  }

  @Test
  void sideWithoutNoiseAddsNoDegreesOfFreedom() {
    Contrast contrast = first(latency("a", 1.0, E, E * E), latency("b", 1.0, 1.0, 1.0, 1.0));

    assertThat(Math.log(contrast.high())).isCloseTo(1 + 4.303 / Math.sqrt(3), within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({"2, 3", "2, 10", "5, 5"})
  void storeAgainstItselfGetsAWinnerAtMostOneTimeInTwenty(int stores, int trials) {
    Random random = new Random(1);
    int winners = 0;
    for (int i = 0; i < 1000; i++) {
      List<Group> groups =
          IntStream.range(0, stores)
              .mapToObj(n -> latency("s" + n, noisy(random, trials, 5, 0.3)))
              .toList();
      boolean named =
          Comparisons.of(groups).stream()
              .filter(one -> one.figure() == Figure.P99)
              .map(one -> one.contrast().verdict())
              .anyMatch(verdict -> verdict == Verdict.BETTER || verdict == Verdict.WORSE);
      winners += named ? 1 : 0;
    }

    assertThat(winners).isBetween(10, 65);
  }

  @Test
  void twofoldSlowdownIsFoundAndLiesInItsInterval() {
    Random random = new Random(2);
    List<Contrast> all =
        Stream.generate(
                () ->
                    first(
                        latency("slow", noisy(random, 5, 10, 0.15)),
                        latency("usual", noisy(random, 5, 5, 0.15))))
            .limit(500)
            .toList();

    assertThat(all).allMatch(one -> one.verdict() == Verdict.WORSE);
    assertThat(all).filteredOn(one -> one.low() < 2 && one.high() > 2).hasSizeBetween(465, 495);
  }

  @Test
  void differenceWithinFivePercentIsEquivalentHoweverSure() {
    assertThat(first(latency("a", 1.04, 1.04, 1.04), latency("b", 1.0, 1.0, 1.0)).verdict())
        .isEqualTo(Verdict.EQUIVALENT);
    assertThat(first(latency("a", 1.06, 1.06, 1.06), latency("b", 1.0, 1.0, 1.0)).verdict())
        .isEqualTo(Verdict.WORSE);
  }

  @Test
  void twoTrialsNameNoWinner() {
    Contrast contrast = first(latency("a", 1.0, 1.0), latency("b", 100.0, 100.0, 100.0));

    assertThat(contrast.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(contrast.ratio()).isCloseTo(0.01, within(1e-9));
    assertThat(contrast.low()).isNull();
    assertThat(first(latency("a", null, null), latency("b", 1.0, 1.0)).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void unmetP99IsNeverAveragedAway() {
    Group never = latency("a", null, null, null);
    Group once = latency("b", 1.0, null, 1.0);
    Group slow = latency("c", 90.0, 91.0, 92.0);

    assertThat(first(never, slow).verdict()).isEqualTo(Verdict.WORSE);
    assertThat(first(slow, never).verdict()).isEqualTo(Verdict.BETTER);
    assertThat(first(once, slow).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(first(once, slow).ratio()).isNull();
    assertThat(once.p99Ms())
        .isEqualTo(new Spread(Arrays.asList(1.0, null, 1.0), 1.0, 1.0, null, null, null));
    assertThat(latency("d", 1.0, null).p99Ms().median()).isNull();
  }

  @Test
  void capacitiesOneBracketApartAreNotToldApart() {
    Group base = capacity("b", false, 1000.0, 1000.0, 1000.0);

    assertThat(first(capacity("a", false, 1040.0, 1040.0, 1040.0), base).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(first(capacity("a", false, 1200.0, 1200.0, 1200.0), base).verdict())
        .isEqualTo(Verdict.BETTER);
  }

  @Test
  void lowerBoundCanWinButNotLose() {
    Group base = capacity("b", false, 1000.0, 1000.0, 1000.0);

    assertThat(first(capacity("a", true, 2e3, 2e3, 2e3), base).verdict()).isEqualTo(Verdict.BETTER);
    assertThat(first(capacity("a", true, 5e2, 5e2, 5e2), base).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void shareOfALowerBoundCanLoseButNotWin() {
    Rate share = new Rate(Rate.Kind.SHARE, 0.6);
    Group base = searched("b", share, 10, false, 2.0, 2.0, 2.0);

    assertThat(first(searched("a", share, 10, true, 1.0, 1.0, 1.0), base).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(first(searched("a", share, 10, true, 4.0, 4.0, 4.0), base).verdict())
        .isEqualTo(Verdict.WORSE);
  }

  @Test
  void capacitiesUnderDifferentSlosGetNoVerdict() {
    Contrast contrast =
        first(
            searched("a", Rate.FIND, 50, false, 9e3, 9e3, 9e3),
            capacity("b", false, 1e3, 1e3, 1e3));

    assertThat(contrast.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(contrast.reason()).contains("different SLOs");
  }

  private static Contrast first(Group a, Group b) {
    return Comparisons.of(List.of(a, b)).get(0).contrast();
  }
}
