package dev.storebench.results.analysis;

import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.raw.TrialHeader;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The sum of a trial's intervals from time 0: the whole measured phase, or the baseline. */
final class Phase {
  private final TrialHeader header;
  private final Map<String, Tally> byOperation = new TreeMap<>();
  private final Histogram lateness = new Histogram(3);
  private long endNanos;
  private long atInFlightLimitNanos;

  Phase(TrialHeader header) {
    this.header = header;
  }

  void add(Interval interval) {
    for (Interval.OperationTally tally : interval.operations()) {
      byOperation.computeIfAbsent(tally.operation(), name -> new Tally()).add(tally);
    }
    lateness.add(interval.lateness());
    endNanos = interval.endNanos();
    if (interval.inFlightLimit()) {
      atInFlightLimitNanos += interval.endNanos() - interval.startNanos();
    }
  }

  /** The phase as it is now, which later intervals leave alone. */
  Phase copy() {
    Phase copy = new Phase(header);
    byOperation.forEach(
        (name, tally) -> copy.byOperation.computeIfAbsent(name, same -> new Tally()).add(tally));
    copy.lateness.add(lateness);
    copy.endNanos = endNanos;
    copy.atInFlightLimitNanos = atInFlightLimitNanos;
    return copy;
  }

  long endNanos() {
    return endNanos;
  }

  /** How many slices it covers, a last one that is cut short among them. */
  int slices() {
    return slicesIn(endNanos);
  }

  static int slicesIn(long nanos) {
    return Math.toIntExact((nanos + Slice.NANOS - 1) / Slice.NANOS);
  }

  /** The length of the intervals in which {@code max-in-flight} was reached. */
  long atInFlightLimitNanos() {
    return atInFlightLimitNanos;
  }

  /** How many ok requests were in the store at once, on average. */
  double meanInStore() {
    return endNanos == 0 ? 0 : total().servingNanos() / (double) endNanos;
  }

  double expiredShare() {
    Tally total = total();
    return total.scheduled() == 0 ? 0 : (double) total.expired() / total.scheduled();
  }

  double latenessNanos(Percentile percentile) {
    Double millis = new Ranking(lateness).millisAt(percentile.rank(lateness.getTotalCount()));
    return millis == null ? 0 : millis * 1e6;
  }

  Figures figures() {
    // An insert cannot miss, so over all operations the ratio would depend on the mix.
    // Statements have the user's own names, so none is known to be the read.
    Tally reads = header.model() == null ? byOperation.get("read") : null;
    return total().figures(endNanos, reads == null ? null : hitRatio(reads));
  }

  Map<String, Figures> operations() {
    Map<String, Figures> figures = new TreeMap<>();
    byOperation.forEach(
        (name, tally) -> {
          if (tally.scheduled() > 0) {
            figures.put(name, tally.figures(endNanos, hitRatio(tally)));
          }
        });
    return Collections.unmodifiableMap(figures);
  }

  /** Most statements that write cannot come back empty, so there a ratio of 1 says nothing. */
  private @Nullable Double hitRatio(Tally tally) {
    Double ratio = header.missesExpected() ? tally.hitRatio() : null;
    return header.model() != null && ratio != null && ratio == 1 ? null : ratio;
  }

  private Tally total() {
    Tally total = new Tally();
    byOperation.values().forEach(total::add);
    return total;
  }
}
