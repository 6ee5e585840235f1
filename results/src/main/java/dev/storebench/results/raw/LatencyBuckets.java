package dev.storebench.results.raw;

/** The coarse latency scale of the timeline: eight buckets to each doubling. */
public final class LatencyBuckets {
  /** Enough buckets for any {@code long}. */
  public static final int COUNT = 488;

  private LatencyBuckets() {}

  /** The bucket that holds a latency. Each bucket includes its upper edge. */
  public static int of(long nanos) {
    long below = Math.max(nanos - 1, 0);
    int shift = Math.max(60 - Long.numberOfLeadingZeros(below), 0);
    return (shift << 3) + (int) (below >>> shift);
  }

  /** The greatest latency in a bucket. */
  public static long upperEdgeNanos(int bucket) {
    int shift = Math.max((bucket >> 3) - 1, 0);
    return (bucket - (shift << 3) + 1L) << shift;
  }
}
