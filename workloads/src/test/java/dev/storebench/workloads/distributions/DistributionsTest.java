package dev.storebench.workloads.distributions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionsTest {
  private static final int DRAWS = 400_000;
  private static final long BILLIONS = 5_000_000_000L;

  private static LongStream bits() {
    return LongStream.range(0, DRAWS).map(i -> SplitMix.draw(7, i));
  }

  private static double share(KeyDistribution keys, long records, LongPredicate which) {
    return bits().map(keys.over(records)).filter(which).count() / (double) DRAWS;
  }

  @Test
  void splitMixMatchesTheJdks() {
    SplittableRandom jdk = new SplittableRandom(7);
    bits().limit(100).forEach(bits -> assertThat(bits).isEqualTo(jdk.nextLong()));
  }

  @Test
  void zipfGivesTheHottestOfAThousandKeysItsShare() {
    assertThat(share(new KeyDistribution.Zipf(0.99), 1000, k -> k == 0))
        .isCloseTo(0.129, within(0.002));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3, 0.99, 0.999999999999, 1, 1.2, 2, 5, 60, 1000})
  void zipfFollowsItsLawAtEveryRank(double exponent) {
    double[] weights =
        IntStream.rangeClosed(1, 50).mapToDouble(k -> Math.pow(k, -exponent)).toArray();
    double total = Arrays.stream(weights).sum();
    int[] counts = new int[weights.length];
    bits()
        .map(new KeyDistribution.Zipf(exponent).over(counts.length))
        .forEach(k -> counts[(int) k]++);
    for (int k = 0; k < counts.length; k++) {
      double expected = DRAWS * weights[k] / total;
      assertThat((double) counts[k])
          .as("rank %d", k)
          .isCloseTo(expected, within(4.5 * Math.sqrt(expected) + 2));
    }
  }

  @Test
  void zipfIsExactOverBillionsOfKeys() {
    double harmonic = Math.log((double) BILLIONS) + 0.5772156649;
    KeyDistribution zipf = new KeyDistribution.Zipf(1);
    assertThat(share(zipf, BILLIONS, k -> k == 0)).isCloseTo(1 / harmonic, within(0.0015));
    assertThat(share(zipf, BILLIONS, k -> k >= BILLIONS / 2))
        .isCloseTo(Math.log(2) / harmonic, within(0.0015));
  }

  @Test
  void ycsbZipfianIsFlatterThanZipf() {
    int[] counts = new int[100_000];
    bits()
        .map(new KeyDistribution.YcsbZipfian().over(counts.length))
        .forEach(k -> counts[(int) k]++);
    assertThat(Arrays.stream(counts).max().orElseThrow() / (double) DRAWS)
        .isCloseTo(0.038, within(0.001));
  }

  @Test
  void hotspotSendsItsShareToTheHotKeys() {
    assertThat(share(new KeyDistribution.Hotspot(0.1, 0.7), 1000, k -> k < 100))
        .isCloseTo(0.7, within(0.003));
  }

  @Test
  void exponentialSendsItsShareToTheNewestKeys() {
    assertThat(share(new KeyDistribution.Exponential(0.1, 0.9), 1000, k -> k >= 900))
        .isCloseTo(0.9, within(0.003));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 10, BILLIONS})
  void everyDistributionSpansItsRecordsAndNoMore(long records) {
    for (KeyDistribution keys :
        List.of(
            new KeyDistribution.Uniform(),
            new KeyDistribution.Zipf(0.5),
            new KeyDistribution.YcsbZipfian(),
            new KeyDistribution.Latest(),
            new KeyDistribution.Hotspot(0, 0.5),
            new KeyDistribution.Hotspot(1, 0.5),
            new KeyDistribution.Exponential(0.8, 0.95))) {
      var drawn = bits().limit(20_000).map(keys.over(records)).summaryStatistics();
      assertThat(drawn.getMin()).as("%s", keys).isBetween(0L, records / 20);
      assertThat(drawn.getMax()).as("%s", keys).isBetween(records - 1 - records / 20, records - 1);
    }
  }

  @Test
  void sizesHaveTheMeanAndTheRangeThatTheyState() {
    for (SizeDistribution sizes :
        List.of(
            new SizeDistribution.Constant(10),
            new SizeDistribution.Uniform(10, 13),
            new SizeDistribution.Zipf(10, 3000, 0.99),
            new SizeDistribution.Zipf(10, 100, 2),
            new SizeDistribution.YcsbZipfian(10, 500),
            new SizeDistribution.Histogram(Map.of(10, 6.0, 50, 3.0, 900, 1.0)))) {
      IntSummaryStatistics drawn = bits().mapToInt(sizes.sampler()).summaryStatistics();
      assertThat(drawn.getAverage()).as("%s", sizes).isCloseTo(sizes.mean(), withinPercentage(1));
      assertThat(drawn.getMin()).isEqualTo(10);
      assertThat(drawn.getMax()).isEqualTo(sizes.max());
    }
  }
}
