package dev.storebench.results.raw;

import java.util.AbstractList;
import java.util.List;

/**
 * The ok latencies of a slice's reads or writes, in rising order. A day has some 40 million such
 * buckets, too many to make an object of each (LongRunBenchmark), so each is packed in a long.
 */
public final class Latencies extends AbstractList<Slice.Bucket> {
  private static final int BUCKET_BITS = 9;

  private final long[] packed;

  /** Takes over an array of values from {@link #pack}. */
  public Latencies(long[] packed) {
    this.packed = packed;
  }

  static Latencies of(List<Slice.Bucket> buckets) {
    long[] packed = new long[buckets.size()];
    for (int i = 0; i < packed.length; i++) {
      packed[i] = pack(buckets.get(i).bucket(), buckets.get(i).count());
    }
    return new Latencies(packed);
  }

  public static long pack(int bucket, long count) {
    return (count << BUCKET_BITS) | bucket;
  }

  @Override
  public int size() {
    return packed.length;
  }

  @Override
  public Slice.Bucket get(int index) {
    return new Slice.Bucket(bucket(packed[index]), count(packed[index]));
  }

  /** Adds each count at its bucket's place. */
  public void addTo(long[] counts) {
    for (long each : packed) {
      counts[bucket(each)] += count(each);
    }
  }

  /** How many lie in higher buckets than this. */
  public long above(int bucket) {
    long above = 0;
    for (int i = packed.length - 1; i >= 0 && bucket(packed[i]) > bucket; i--) {
      above += count(packed[i]);
    }
    return above;
  }

  /** The bucket of the latency that so many others follow; -1 if there is no such latency. */
  public int bucketBefore(long slower) {
    long left = slower;
    for (int i = packed.length - 1; i >= 0 && left >= 0; i--) {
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
