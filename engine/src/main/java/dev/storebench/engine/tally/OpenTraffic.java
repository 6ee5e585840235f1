package dev.storebench.engine.tally;

import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One slice's reads, or its writes, while they are still being added to. */
final class OpenTraffic {
  private final OpenCounts due = new OpenCounts();
  private final long[] okLatency = new long[LatencyBuckets.COUNT];
  private long okEnded;
  private long badEnded;
  private long firstOkNanos = Long.MAX_VALUE;
  private long lastOkNanos;
  private long earliestDueNanos = Long.MAX_VALUE;
  private long earliestBadDueNanos = Long.MAX_VALUE;
  private long lastBadNanos;

  void due(Outcome outcome, long latencyNanos) {
    due.add(outcome);
    if (outcome == Outcome.OK) {
      okLatency[LatencyBuckets.of(latencyNanos)]++;
    }
  }

  void ended(long dueNanos, long endNanos, boolean ok) {
    earliestDueNanos = Math.min(earliestDueNanos, dueNanos);
    if (ok) {
      okEnded++;
      firstOkNanos = Math.min(firstOkNanos, endNanos);
      lastOkNanos = Math.max(lastOkNanos, endNanos);
    } else {
      badEnded++;
      earliestBadDueNanos = Math.min(earliestBadDueNanos, dueNanos);
      lastBadNanos = Math.max(lastBadNanos, endNanos);
    }
  }

  boolean used() {
    return okEnded + badEnded + due.toCounts().scheduled() > 0;
  }

  Slice.Traffic toTraffic() {
    List<Slice.Bucket> buckets = new ArrayList<>();
    for (int bucket = 0; bucket < okLatency.length; bucket++) {
      if (okLatency[bucket] > 0) {
        buckets.add(new Slice.Bucket(bucket, okLatency[bucket]));
      }
    }
    return new Slice.Traffic(
        due.toCounts(),
        buckets,
        okEnded + badEnded == 0
            ? null
            : new Slice.Endings(
                okEnded,
                okEnded == 0 ? 0 : firstOkNanos,
                lastOkNanos,
                earliestDueNanos,
                badEnded == 0 ? null : earliestBadDueNanos,
                badEnded == 0 ? null : lastBadNanos));
  }

  void clear() {
    due.clear();
    Arrays.fill(okLatency, 0);
    okEnded = 0;
    badEnded = 0;
    firstOkNanos = Long.MAX_VALUE;
    lastOkNanos = 0;
    earliestDueNanos = Long.MAX_VALUE;
    earliestBadDueNanos = Long.MAX_VALUE;
    lastBadNanos = 0;
  }
}
