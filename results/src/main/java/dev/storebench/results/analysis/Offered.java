package dev.storebench.results.analysis;

import dev.storebench.results.raw.Slice;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** How many requests were due in each slice: the rate as it was recorded, with its lulls. */
final class Offered {
  static final int SLICES_A_SECOND = 10;
  static final int WINDOW_REQUESTS = 40;

  /** Where so many were to be expected, chance leaves a gap once in 20,000 times. */
  private static final int LULL_LACKS_REQUESTS = 10;

  private static final int SURE_LULL_SLICES = 10 * SLICES_A_SECOND;

  private final long[] dueBefore;

  /** Slices beyond the counts had nothing due. */
  Offered(int[] due, int slices) {
    this(runningSums(due, slices));
  }

  private Offered(long[] dueBefore) {
    this.dueBefore = dueBefore;
  }

  static long[] runningSums(int[] counts, int slices) {
    long[] sums = new long[slices + 1];
    for (int i = 0; i < slices; i++) {
      sums[i + 1] = sums[i] + (i < counts.length ? counts[i] : 0);
    }
    return sums;
  }

  Offered plus(Offered other) {
    long[] sums = new long[dueBefore.length];
    Arrays.setAll(sums, i -> dueBefore[i] + other.dueBefore[i]);
    return new Offered(sums);
  }

  int slices() {
    return dueBefore.length - 1;
  }

  long due(int from, int to) {
    return to <= from ? 0 : dueBefore[to] - dueBefore[from];
  }

  /** Requests a second. */
  double rate(int from, int to) {
    return (double) due(from, to) * SLICES_A_SECOND / Math.max(1, to - from);
  }

  /** The rate of the busiest second, or of the whole range if that is shorter. */
  double peakRate(int from, int to) {
    double peak = rate(from, to);
    for (int start = from; start + SLICES_A_SECOND <= to; start++) {
      peak = Math.max(peak, rate(start, start + SLICES_A_SECOND));
    }
    return peak;
  }

  /** The end of a window that lasts a second and holds 40 requests, or else the limit. */
  int windowEnd(int start, int limit) {
    return Math.min(
        limit, Math.max(start + SLICES_A_SECOND, reaching(dueBefore[start] + WINDOW_REQUESTS)));
  }

  /** The slices with nothing due around this one. It has none if it has a request itself. */
  Stretch emptyAround(int slice) {
    return due(slice, slice + 1) > 0
        ? new Stretch(slice, slice)
        : new Stretch(reaching(dueBefore[slice]), reaching(dueBefore[slice] + 1) - 1);
  }

  /** The lull that holds this slice: a time with nothing due that a low rate does not explain. */
  Optional<Stretch> lullAt(int slice) {
    if (slice < 0 || slice >= slices()) {
      return Optional.empty();
    }
    Stretch empty = emptyAround(slice);
    int length = empty.length();
    long before = due(Math.max(0, empty.from() - length), empty.from());
    long after = due(empty.to(), Math.min(slices(), empty.to() + length));
    boolean lull =
        length >= SURE_LULL_SLICES
            || (length >= SLICES_A_SECOND && Math.max(before, after) >= LULL_LACKS_REQUESTS);
    return lull ? Optional.of(empty) : Optional.empty();
  }

  /** The first lull that reaches into a range. */
  Optional<Stretch> firstLull(Stretch range) {
    return IntStream.range(range.from(), range.to())
        .mapToObj(this::lullAt)
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The length of a range, less a lull at either end. */
  long watchedNanos(int from, int to) {
    int first = lullAt(from).map(Stretch::to).orElse(from);
    int last = lullAt(to - 1).map(Stretch::from).orElse(to);
    return Math.max(0, last - first) * Slice.NANOS;
  }

  /** The first edge of a slice before which so many were due; one past the last if none is. */
  private int reaching(long requests) {
    int low = 0;
    int high = dueBefore.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (dueBefore[middle] < requests) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
