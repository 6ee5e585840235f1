package dev.storebench.engine.ycsb;

import dev.storebench.adapters.api.Operation;
import dev.storebench.engine.tally.Ending;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.YcsbCounts;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Recorder;

/** Counts what YCSB's output needs beyond the tally. Any thread may add to it. */
final class YcsbMeter {
  private record Half(Recorder serviceTime, Recorder latency) {}

  private final Map<Operation, Half> halves = new EnumMap<>(Operation.class);
  private final Map<Operation, LongAdder> notFound = new EnumMap<>(Operation.class);
  private final Map<Operation, LongAdder> unexpected = new EnumMap<>(Operation.class);
  private final LongAdder right = new LongAdder();
  private final LongAdder wrong = new LongAdder();
  private final LongAdder absent = new LongAdder();
  private final LongAdder inserted = new LongAdder();
  private final LongAdder retries = new LongAdder();
  private volatile Map<String, YcsbCounts.Collector> before = Map.of();

  YcsbMeter() {
    for (Operation operation : Operation.values()) {
      notFound.put(operation, new LongAdder());
      unexpected.put(operation, new LongAdder());
    }
    for (Operation operation : List.of(Operation.READ, Operation.UPDATE)) {
      halves.put(operation, new Half(new Recorder(3), new Recorder(3)));
    }
  }

  void begin() {
    before = collectors();
  }

  void failed(Operation operation, Ending ending) {
    if (ending.equals(Ending.MISSING_RECORD)) {
      Objects.requireNonNull(notFound.get(operation)).increment();
    } else if (isUnexpected(ending)) {
      Objects.requireNonNull(unexpected.get(operation)).increment();
    }
  }

  void verified(Ending ending) {
    if (ending.ok()) {
      right.increment();
    } else {
      (isUnexpected(ending) ? wrong : absent).increment();
    }
  }

  /** The read or the update within a read-modify-write. */
  void half(Operation operation, long serviceNanos, long latencyNanos) {
    Half half = Objects.requireNonNull(halves.get(operation));
    half.serviceTime().recordValue(serviceNanos);
    half.latency().recordValue(latencyNanos);
  }

  void countInsert() {
    inserted.increment();
  }

  long inserted() {
    return inserted.sum();
  }

  void retried() {
    retries.increment();
  }

  /** To be asked once, at the end. */
  TrialEvent event(boolean slipped) {
    Map<String, YcsbCounts.Half> timed = new TreeMap<>();
    halves.forEach(
        (operation, half) ->
            timed.put(
                operation.label(),
                YcsbCounts.Half.of(
                    half.serviceTime().getIntervalHistogram(),
                    half.latency().getIntervalHistogram())));
    Map<String, YcsbCounts.Collector> collected = collectors();
    collected.replaceAll((name, now) -> now.minus(Objects.requireNonNull(before.get(name))));
    return new TrialEvent.Counted(
        new YcsbCounts(
            sums(notFound),
            sums(unexpected),
            timed,
            new YcsbCounts.Verified(right.sum(), wrong.sum(), absent.sum()),
            retries.sum(),
            collected,
            slipped));
  }

  private static boolean isUnexpected(Ending ending) {
    return ending.equals(Ending.WRONG_VALUE) || ending.equals(Ending.MISSING_FIELD);
  }

  private static Map<String, Long> sums(Map<Operation, LongAdder> counts) {
    Map<String, Long> sums = new TreeMap<>();
    counts.forEach((operation, count) -> sums.put(operation.label(), count.sum()));
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }

  private static Map<String, YcsbCounts.Collector> collectors() {
    Map<String, YcsbCounts.Collector> all = new LinkedHashMap<>();
    for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
      all.put(
          bean.getName(),
          new YcsbCounts.Collector(bean.getCollectionCount(), bean.getCollectionTime()));
    }
    return all;
  }
}
