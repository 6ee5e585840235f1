package dev.storebench.results.folder;

import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Interval.ErrorTally;
import dev.storebench.results.raw.Interval.OperationTally;
import dev.storebench.results.raw.Slice;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** Intervals of several generators that together cover the same time, added up. */
final class IntervalSum {
  private final Map<String, OperationTally> operations = new LinkedHashMap<>();
  private final Map<Integer, SliceSum> slices = new HashMap<>();
  private final Histogram lateness = new Histogram(3);
  private List<ErrorTally> errors = List.of();
  private boolean inFlightLimit;

  /** It keeps the interval's histograms, and adds to them. */
  void add(Interval interval) {
    interval
        .operations()
        .forEach(tally -> operations.merge(tally.operation(), tally, IntervalSum::plus));
    errors = ErrorTally.sum(errors, interval.errors());
    for (Slice slice : interval.slices()) {
      slices.computeIfAbsent(slice.index(), index -> new SliceSum()).add(slice);
    }
    lateness.add(interval.lateness());
    inFlightLimit |= interval.inFlightLimit();
  }

  Interval toInterval(long startNanos, long endNanos) {
    return new Interval(
        startNanos,
        endNanos,
        List.copyOf(operations.values()),
        errors,
        new TreeMap<>(slices)
            .entrySet().stream().map(sum -> sum.getValue().toSlice(sum.getKey())).toList(),
        lateness,
        inFlightLimit);
  }

  private static OperationTally plus(OperationTally sum, OperationTally more) {
    sum.latency().add(more.latency());
    sum.serviceTime().add(more.serviceTime());
    return new OperationTally(
        sum.operation(),
        sum.requests().plus(more.requests()),
        sum.misses() + more.misses(),
        sum.expired() + more.expired(),
        sum.answered() + more.answered(),
        sum.latency(),
        sum.serviceTime());
  }
}
