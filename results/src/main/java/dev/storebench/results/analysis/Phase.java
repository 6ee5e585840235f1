package dev.storebench.results.analysis;

import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Slice;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** The sum of a trial's intervals from time 0: the whole measured phase, or the baseline. */
final class Phase {
  private final boolean missesExpected;
  private final Map<String, Tally> byOperation = new TreeMap<>();
  private final Histogram lateness = new Histogram(3);
  private long endNanos;
  private long atInFlightLimitNanos;

  Phase(boolean missesExpected) {
    this.missesExpected = missesExpected;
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
    Phase copy = new Phase(missesExpected);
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

  double latenessP99Nanos() {
    Double millis = new Ranking(lateness).millisAt(Percentile.P99.rank(lateness.getTotalCount()));
    return millis == null ? 0 : millis * 1e6;
  }

  Figures figures() {
    // An insert cannot miss, so over all operations the ratio would depend on the mix.
    Tally reads = byOperation.get("read");
    return total().figures(endNanos, missesExpected && reads != null ? reads.hitRatio() : null);
  }

  Map<String, Figures> operations() {
    Map<String, Figures> figures = new TreeMap<>();
    byOperation.forEach(
        (name, tally) -> {
          if (tally.scheduled() > 0) {
            figures.put(name, tally.figures(endNanos, missesExpected ? tally.hitRatio() : null));
          }
        });
    return Collections.unmodifiableMap(figures);
  }

  private Tally total() {
    Tally total = new Tally();
    byOperation.values().forEach(total::add);
    return total;
  }
}
