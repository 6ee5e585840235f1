package dev.storebench.results.analysis;

import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The latencies of the requests due in a range of slices, on the timeline's coarse scale. */
final class Span {
  private final int from;
  private final int to;
  private final List<Lane> lanes;
  private final long[] counts = new long[LatencyBuckets.COUNT];
  private long scheduled;
  private long ok;

  /** Reads and writes together, from one slice up to but not including another. */
  Span(int from, int to) {
    this(from, to, List.of(Lane.values()));
  }

  Span(int from, int to, List<Lane> lanes) {
    this.from = from;
    this.to = to;
    this.lanes = lanes;
  }

  /** Takes a slice in, if it is in the range. */
  void add(Slice slice) {
    if (slice.index() < from || slice.index() >= to) {
      return;
    }
    for (Lane lane : lanes) {
      Slice.Traffic traffic = lane.of(slice);
      scheduled += traffic.due().scheduled();
      ok += traffic.due().ok();
      for (Slice.Bucket bucket : traffic.okLatency()) {
        counts[bucket.bucket()] += bucket.count();
      }
    }
  }

  /** The reads of a range and its writes, together. */
  Span plus(Span other) {
    Span sum = new Span(from, to);
    Arrays.setAll(sum.counts, bucket -> counts[bucket] + other.counts[bucket]);
    sum.scheduled = scheduled + other.scheduled;
    sum.ok = ok + other.ok;
    return sum;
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
