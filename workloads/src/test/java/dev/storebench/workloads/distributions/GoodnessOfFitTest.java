package dev.storebench.workloads.distributions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Pearson's chi-squared test of each distribution against its formula, which is written out here.
 * The same draws must fail against a formula that is slightly off, or passing would show nothing.
 */
class GoodnessOfFitTest {
  private static final int DRAWS = 400_000;
  private static final int COUNT = 200;
  private static final int MIN = 10;
  private static final int MAX = MIN + COUNT - 1;

  /** Right draws pass this many standard deviations once in 10,000 seeds. */
  private static final double CRITICAL = 3.72;

  private static final double LEAST_EXPECTED = 20;

  /** The formulas give a weight for each outcome from 0 to {@code COUNT - 1}. */
  private record Case(Object distribution, IntToDoubleFunction right, IntToDoubleFunction wrong) {
    @Override
    public String toString() {
      return distribution.toString();
    }

    long[] counts() {
      LongStream bits = LongStream.range(0, DRAWS).map(i -> SplitMix.draw(11, i));
      LongStream outcomes =
          distribution instanceof KeyDistribution keys
              ? (keys instanceof KeyDistribution.Sequential ? LongStream.range(0, DRAWS) : bits)
                  .map(keys.over(COUNT))
              : bits.mapToInt(((SizeDistribution) distribution).sampler()).mapToLong(n -> n - MIN);
      long[] counts = new long[COUNT];
      outcomes.forEach(outcome -> counts[(int) outcome]++);
      return counts;
    }
  }

  static Stream<Case> cases() {
    IntToDoubleFunction tilted = k -> 1 + 0.1 * k / COUNT;
    return Stream.of(
            Stream.of(
                new Case(new KeyDistribution.Uniform(), k -> 1, tilted),
                new Case(new KeyDistribution.Sequential(), k -> 1, tilted),
                new Case(new KeyDistribution.Hotspot(0.1, 0.7), hotspot(0.7), hotspot(0.71)),
                new Case(new KeyDistribution.Exponential(0.8, 0.95), decay(0.95), decay(0.955)),
                new Case(
                    new KeyDistribution.Latest(),
                    byAge(gray(COUNT, 0.99)),
                    byAge(gray(COUNT, 0.97))),
                new Case(new KeyDistribution.YcsbZipfian(), folded(0.99), folded(0.98)),
                new Case(
                    new SizeDistribution.Constant(MIN),
                    k -> k == 0 ? 1 : 0,
                    k -> k == 0 ? 1 : 1e-5),
                new Case(
                    new SizeDistribution.Uniform(MIN, MAX), k -> 1, k -> k < COUNT - 1 ? 1 : 0),
                new Case(new SizeDistribution.YcsbZipfian(MIN, MAX), gray(COUNT, 0.99), zipf(0.99)),
                new Case(
                    new SizeDistribution.Histogram(Map.of(MIN, 6.0, MIN + 1, 3.0, MAX, 1.0)),
                    k -> Map.of(0, 6.0, 1, 3.0, COUNT - 1, 1.0).getOrDefault(k, 0.0),
                    k -> Map.of(0, 6.0, 1, 3.0, COUNT - 1, 1.05).getOrDefault(k, 0.0))),
            Stream.of(0.3048, 0.99, 1.0, 1.2959, 3.0)
                .flatMap(
                    exponent ->
                        Stream.of(
                                new KeyDistribution.Zipf(exponent),
                                new SizeDistribution.Zipf(MIN, MAX, exponent))
                            .map(zipf -> new Case(zipf, zipf(exponent), zipf(exponent + 0.03)))),
            Stream.of(-0.2, 0.0, 0.2615, 1.0, 2.517)
                .map(
                    shape ->
                        new Case(
                            new SizeDistribution.Pareto(MIN, MAX, shape, 25.45),
                            pareto(shape, 25.45),
                            pareto(shape, 27.5))))
        .flatMap(group -> group);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void drawsFitTheFormulaAndNotOneThatIsSlightlyOff(Case one) {
    long[] counts = one.counts();
    assertThat(deviations(counts, one.right())).isLessThan(CRITICAL);
    assertThat(deviations(counts, one.wrong())).isGreaterThan(CRITICAL);
  }

  @Test
  void everyDistributionHasACase() {
    assertThat(cases().<Class<?>>map(one -> one.distribution().getClass()).distinct())
        .hasSameElementsAs(
            Stream.concat(kinds(KeyDistribution.class), kinds(SizeDistribution.class)).toList());
  }

  @ParameterizedTest
  @ValueSource(doubles = {-2, -0.2, 0, 0.2615, 1, 2.517})
  void paretoStatesTheMeanOfItsFormula(double shape) {
    for (int max : new int[] {1, 2, 1024, 10_000}) {
      IntToDoubleFunction weight = pareto(shape, 500);
      double mean =
          IntStream.range(0, max).mapToDouble(k -> (k + 1) * weight.applyAsDouble(k)).sum()
              / IntStream.range(0, max).mapToDouble(weight).sum();
      assertThat(new SizeDistribution.Pareto(1, max, shape, 500).mean())
          .isCloseTo(mean, withinPercentage(0.001));
    }
  }

  private static Stream<Class<?>> kinds(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(GoodnessOfFitTest::kinds)
        : Stream.of(type);
  }

  /**
   * The statistic as a standard normal one, after Wilson and Hilferty. Rare outcomes are pooled.
   */
  private static double deviations(long[] counts, IntToDoubleFunction weight) {
    double total = IntStream.range(0, COUNT).mapToDouble(weight).sum();
    double statistic = 0;
    int pools = 0;
    double expected = 0;
    long seen = 0;
    double expectedLater = DRAWS;
    for (int k = 0; k < COUNT; k++) {
      double here = DRAWS * weight.applyAsDouble(k) / total;
      if (here == 0 && counts[k] > 0) {
        return Double.POSITIVE_INFINITY;
      }
      expected += here;
      expectedLater -= here;
      seen += counts[k];
      if (k == COUNT - 1 || Math.min(expected, expectedLater) >= LEAST_EXPECTED) {
        statistic += (seen - expected) * (seen - expected) / expected;
        pools++;
        expected = 0;
        seen = 0;
      }
    }
    int freedom = Math.max(1, pools - 1);
    double variance = 2.0 / (9 * freedom);
    return (Math.cbrt(statistic / freedom) - (1 - variance)) / Math.sqrt(variance);
  }

  private static IntToDoubleFunction zipf(double exponent) {
    return k -> Math.pow(k + 1, -exponent);
  }

  private static IntToDoubleFunction hotspot(double hotRequests) {
    return k -> k < COUNT / 10 ? hotRequests / 0.1 : (1 - hotRequests) / 0.9;
  }

  private static IntToDoubleFunction decay(double hotRequests) {
    return byAge(age -> Math.pow(1 - hotRequests, age / (0.8 * COUNT)));
  }

  private static IntToDoubleFunction byAge(IntToDoubleFunction weight) {
    return k -> weight.applyAsDouble(COUNT - 1 - k);
  }

  private static IntToDoubleFunction pareto(double shape, double scale) {
    IntToDoubleFunction tail =
        x ->
            shape == 0
                ? Math.exp(-x / scale)
                : Math.pow(Math.max(0, 1 + shape * x / scale), -1 / shape);
    return k -> tail.applyAsDouble(k) - tail.applyAsDouble(k + 1);
  }

  /**
   * The chances of the ranks in Gray et al., "Quickly generating billion-record synthetic
   * databases".
   */
  private static IntToDoubleFunction gray(long items, double theta) {
    int summed = (int) Math.min(items, 10_000);
    double rise = 1 - theta;
    double zeta =
        IntStream.range(0, summed).mapToDouble(zipf(theta)).sum()
            + (Math.pow(items + 0.5, rise) - Math.pow(summed + 0.5, rise)) / rise;
    double eta = (1 - Math.pow(2.0 / items, rise)) / (1 - (1 + Math.pow(2, -theta)) / zeta);
    return k ->
        k < 2
            ? Math.pow(k + 1, -theta) / zeta
            : (Math.pow((k + 1.0) / items, rise) - Math.pow((double) k / items, rise)) / eta;
  }

  /** The first ranks of ten billion, hashed onto the records. The others spread evenly. */
  private static IntToDoubleFunction folded(double theta) {
    IntToDoubleFunction rank = gray(10_000_000_001L, theta);
    double[] chances = new double[COUNT + 1];
    for (int k = 0; k < 100_000; k++) {
      chances[(int) (YcsbHash.of(k) % chances.length)] += rank.applyAsDouble(k);
    }
    double rest = (1 - Arrays.stream(chances).sum()) / chances.length;
    return k -> chances[k] + rest;
  }
}
