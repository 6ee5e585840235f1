package dev.storebench.workloads.fit;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Counts amounts, such as sizes, in bins that each reach an eighth of a doubling. */
final class Bins {
  private static final int PARTS_BITS = 3;

  private final long[] counts = new long[Integer.SIZE << PARTS_BITS];
  private final long[] sums = new long[counts.length];
  private final double[] squares = new double[counts.length];

  void add(int amount) {
    int shift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(amount) - PARTS_BITS - 1);
    int bin = (shift << PARTS_BITS) + (amount >> shift);
    counts[bin]++;
    sums[bin] += amount;
    squares[bin] += (double) amount * amount;
  }

  long count() {
    return LongStream.of(counts).sum();
  }

  double mean() {
    return (double) LongStream.of(sums).sum() / count();
  }

  double deviation() {
    return Math.sqrt(Math.max(0, DoubleStream.of(squares).sum() / count() - mean() * mean()));
  }

  /** Each bin's count under its mean. */
  NavigableMap<Integer, Long> weights() {
    NavigableMap<Integer, Long> weights = new TreeMap<>();
    for (int bin = 0; bin < counts.length; bin++) {
      if (counts[bin] > 0) {
        weights.put((int) Math.round((double) sums[bin] / counts[bin]), counts[bin]);
      }
    }
    return weights;
  }
}
