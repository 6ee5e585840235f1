package dev.storebench.results.raw;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * 100 ms of a trial, for reads and for writes apart. A slice in which nothing was due and nothing
 * ended is left out.
 *
 * @param index the slice covers {@code [index * NANOS, (index + 1) * NANOS)}
 */
public record Slice(int index, Traffic reads, Traffic writes) {
  public static final long NANOS = 100_000_000L;

  /**
   * One class of requests in a slice.
   *
   * @param due the requests that were due in the slice, whenever they ended
   * @param okLatency of the ok ones among them, from due time to answer, in rising order
   * @param ended the requests that ended in the slice, whenever they were due; null if none did
   */
  public record Traffic(Counts due, Latencies okLatency, @Nullable Endings ended) {
    public Traffic(Counts due, List<Bucket> okLatency, @Nullable Endings ended) {
      this(due, Latencies.of(okLatency), ended);
    }
  }

  /** How many latencies fell in one of the {@link LatencyBuckets}. */
  public record Bucket(int bucket, long count) {}

  /**
   * The requests that ended in a slice. Those of the warm-up are among them, with a negative due
   * time, since their answers show that the store was serving.
   *
   * @param ok how many were answered ok
   * @param firstOkNanos when the first ok answer came; 0 if there was none
   * @param lastOkNanos when the last ok answer came; 0 if there was none
   * @param earliestDueNanos the earliest due time of them all
   * @param earliestBadDueNanos the earliest due time of those not ok; null if all were ok
   * @param lastBadNanos when the last of those ended; null if all were ok
   */
  public record Endings(
      long ok,
      long firstOkNanos,
      long lastOkNanos,
      long earliestDueNanos,
      @Nullable Long earliestBadDueNanos,
      @Nullable Long lastBadNanos) {}
}
