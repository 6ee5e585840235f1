package dev.storebench.results.analysis;

import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Percentiles;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.jspecify.annotations.Nullable;

/** A histogram's values in rising order. Ranks past its count are requests that were not ok. */
final class Ranking {
  private final long[] nanos;
  private final long[] lastRanks;

  Ranking(Histogram histogram) {
    LongStream.Builder values = LongStream.builder();
    LongStream.Builder ranks = LongStream.builder();
    for (HistogramIterationValue value : histogram.recordedValues()) {
      values.add(value.getValueIteratedTo());
      ranks.add(value.getTotalCountToThisValue());
    }
    nanos = values.build().toArray();
    lastRanks = ranks.build().toArray();
  }

  Percentiles percentiles(long samples) {
    return new Percentiles(
        millisAt(Percentile.P50.rank(samples)),
        millisAt(Percentile.P90.rank(samples)),
        millisAt(Percentile.P99.rank(samples)),
        millisAt(Percentile.P999.rank(samples)),
        millisAt(samples),
        samples);
  }

  /** The latency at a rank counted from 1; null if no ok request has that rank. */
  @Nullable Double millisAt(long rank) {
    int found = Arrays.binarySearch(lastRanks, rank);
    int index = found >= 0 ? found : -found - 1;
    return rank < 1 || index == nanos.length ? null : nanos[index] / 1e6;
  }
}
