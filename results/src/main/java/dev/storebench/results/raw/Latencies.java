package dev.storebench.results.raw;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/**
 * The ok latencies of a slice's reads or writes, in rising order. A day has some 40 million such
 * buckets, too many to make an object of each (LongRunBenchmark), so each is packed in a long.
 */
public final class Latencies extends AbstractList<Slice.Bucket> {
  private static final int BUCKET_BITS = 9;

  private final long[] packed;
  private final int from;
  private final int to;

  /** A view of values from {@link #pack}, which holds for as long as they are left alone. */
  public Latencies(long[] packed, int from, int to) {
    this.packed = packed;
    this.from = from;
    this.to = to;
  }

  static Latencies of(List<Slice.Bucket> buckets) {
    long[] packed = new long[buckets.size()];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = pack(buckets.get(i).bucket(), buckets.get(i).count());
    }
    return new Latencies(packed, 0, packed.length);
  }

  public static long pack(int bucket, long count) {
    return (count << BUCKET_BITS) | bucket;
  }

  @Override
  public int size() {
    return to - from;
  }

  @Override
  public Slice.Bucket get(int index) {
    long both = packed[from + Objects.checkIndex(index, size())];
    return new Slice.Bucket(bucket(both), count(both));
  }

  /** Adds each count at its bucket's place. */
  public void addTo(long[] counts) {
    for (int i = from; i < to; i++) {
      counts[bucket(packed[i])] += count(packed[i]);
    }
  }

  /** How many lie in higher buckets than this. */
  public long above(int bucket) {
    long above = 0;
    for (int i = to - 1; i >= from && bucket(packed[i]) > bucket; i--) {
      above += count(packed[i]);
    }
    return above;
  }

  /** The bucket of the latency that so many others follow; -1 if there is no such latency. */
  public int bucketBefore(long slower) {
    long left = slower;
    for (int i = to - 1; i >= from && left >= 0; i--) {
      left -= count(packed[i]);
      if (left < 0) {
        return bucket(packed[i]);
      }
    }
    return -1;
  }

  private static int bucket(long both) {
    return (int) both & ((1 << BUCKET_BITS) - 1);
  }

  private static long count(long both) {
    return both >>> BUCKET_BITS;
  }
}
