package dev.storebench.results.analysis;

import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The requests of each slice that were not good, and the gaps in the answers. Without an SLO the
 * limit follows from the whole baseline. Each interval is counted by the limit that the baseline
 * gives so far, and only those whose limit proves wrong are read again.
 */
final class Tolls {
  private static final long LEAST_LIMIT_NANOS = 5_000_000L;

  /** As buckets of the timeline's scale. */
  private record Limits(int reads, int writes) {}

  private final @Nullable Duration slo;
  private final Span baselineReads = new Span(0, Integer.MAX_VALUE, Lane.READS);
  private final Span baselineWrites = new Span(0, Integer.MAX_VALUE, Lane.WRITES);
  private final Health.Builder reads;
  private final Health.Builder writes;
  private final Gaps readGaps = new Gaps(Lane.READS);
  private final Gaps writeGaps = new Gaps(Lane.WRITES);
  private final Subtotals sinceBaseline = new Subtotals();
  private final List<Limits> countedBy = new ArrayList<>();

  Tolls(@Nullable Duration slo, boolean rateVaries) {
    this.slo = slo;
    reads = new Health.Builder(Lane.READS, rateVaries);
    writes = new Health.Builder(Lane.WRITES, rateVaries);
  }

  /** Takes all of a trial's intervals, in order. */
  void add(Interval interval, boolean inBaseline) {
    List<Slice> slices = interval.slices();
    if (inBaseline) {
      slices.forEach(baselineReads::add);
      slices.forEach(baselineWrites::add);
    } else {
      sinceBaseline.add(countedBy.size(), interval);
    }
    Limits limits = limits();
    countedBy.add(limits);
    slices.forEach(slice -> count(slice, limits));
    slices.forEach(readGaps::add);
    slices.forEach(writeGaps::add);
  }

  /** Call it after the last interval. */
  void recount(TrialFolder folder) {
    Limits limits = limits();
    if (!countedBy.stream().allMatch(limits::equals)) {
      folder.forEachSlice(
          place -> place < countedBy.size() && !countedBy.get(place).equals(limits),
          slice -> count(slice, limits));
    }
  }

  Health health(Lane lane, double goodShare, int baselineSlices, int slices) {
    return (lane == Lane.READS ? reads : writes)
        .build(limit(lane), goodShare, baselineSlices, slices);
  }

  Gaps gaps(Lane lane) {
    return lane == Lane.READS ? readGaps : writeGaps;
  }

  Subtotals sinceBaseline() {
    return sinceBaseline;
  }

  private void count(Slice slice, Limits limits) {
    reads.put(slice, limits.reads());
    writes.put(slice, limits.writes());
  }

  private Limits limits() {
    return new Limits(limit(Lane.READS), limit(Lane.WRITES));
  }

  /** A lane with no ok request in the baseline borrows the other's limit. */
  private int limit(Lane lane) {
    return LatencyBuckets.of(
        slo != null
            ? slo.toNanos()
            : baselineP99Nanos(lane)
                .or(() -> baselineP99Nanos(lane == Lane.READS ? Lane.WRITES : Lane.READS))
                .map(p99 -> Math.max(2 * p99, LEAST_LIMIT_NANOS))
                .orElse(LEAST_LIMIT_NANOS));
  }

  private Optional<Long> baselineP99Nanos(Lane lane) {
    Span span = lane == Lane.READS ? baselineReads : baselineWrites;
    return Optional.ofNullable(span.bucket(Percentile.P99))
        .or(() -> Optional.ofNullable(span.okBucket(Percentile.P99)))
        .map(LatencyBuckets::upperEdgeNanos);
  }
}
