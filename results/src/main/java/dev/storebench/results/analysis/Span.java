package dev.storebench.results.analysis;

import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The latencies of the requests due in a range of slices, on the timeline's coarse scale. */
final class Span {
  private final int from;
  private final int to;
  private final @Nullable Lane lane;
  private final long[] counts = new long[LatencyBuckets.COUNT];
  private long scheduled;
  private long ok;

  /** Reads and writes together, from one slice up to but not including another. */
  Span(int from, int to) {
    this(from, to, null);
  }

  /** One lane, or both for null. */
  Span(int from, int to, @Nullable Lane lane) {
    this.from = from;
    this.to = to;
    this.lane = lane;
  }

  /** Takes a slice in, if it is in the range. */
  void add(Slice slice) {
    if (slice.index() < from || slice.index() >= to) {
      return;
    }
    if (lane != Lane.WRITES) {
      add(slice.reads());
    }
    if (lane != Lane.READS) {
      add(slice.writes());
    }
  }

  private void add(Slice.Traffic traffic) {
    scheduled += traffic.due().scheduled();
    ok += traffic.due().ok();
    traffic.okLatency().addTo(counts);
  }

  /** Takes in all that another holds, whatever its range. */
  void add(Span other) {
    Arrays.setAll(counts, bucket -> counts[bucket] + other.counts[bucket]);
    scheduled += other.scheduled;
    ok += other.ok;
  }

  /** The reads of a range and its writes, together. */
  Span plus(Span other) {
    Span sum = new Span(from, to);
    sum.add(this);
    sum.add(other);
    return sum;
  }

  boolean covers(Stretch stretch) {
    return from <= stretch.from() && stretch.to() <= to;
  }

  boolean overlaps(Stretch stretch) {
    return from < stretch.to() && stretch.from() < to;
  }

  long scheduled() {
    return scheduled;
  }

  long ok() {
    return ok;
  }

  /**
   * The ok median, as if its bucket's latencies were evenly spread. There must be an ok request.
   */
  double okMedianNanos() {
    int bucket = Objects.requireNonNull(okBucket(Percentile.P50));
    double lower = bucket == 0 ? 0 : (double) LatencyBuckets.upperEdgeNanos(bucket - 1);
    double within = (ok / 2.0 - (double) Arrays.stream(counts, 0, bucket).sum()) / counts[bucket];
    return lower + within * ((double) LatencyBuckets.upperEdgeNanos(bucket) - lower);
  }

  /** The bucket of a percentile of all requests; null if it is not met, or there were none. */
  @Nullable Integer bucket(Percentile percentile) {
    return bucketAt(percentile.rank(scheduled));
  }

  /** The bucket of a percentile of the ok requests; null if there were none. */
  @Nullable Integer okBucket(Percentile percentile) {
    return bucketAt(percentile.rank(ok));
  }

  @Nullable Double p99Millis() {
    Integer bucket = bucket(Percentile.P99);
    return bucket == null ? null : LatencyBuckets.upperEdgeNanos(bucket) / 1e6;
  }

  private @Nullable Integer bucketAt(long rank) {
    long seen = 0;
    for (int bucket = 0; rank > 0 && bucket < counts.length; bucket++) {
      seen += counts[bucket];
      if (seen >= rank) {
        return bucket;
      }
    }
    return null;
  }
}
