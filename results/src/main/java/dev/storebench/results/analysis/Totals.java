package dev.storebench.results.analysis;

import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Timeline;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Interval.ErrorTally;
import dev.storebench.results.raw.TrialHeader;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one pass over a trial's intervals gives. */
final class Totals {
  private final @Nullable Long baselineNanos;
  private final Phase whole;
  private final Timeline.Builder timeline = new Timeline.Builder();
  private final NavigableSet<Long> missNanos = new TreeSet<>();
  private final Tolls tolls;
  private final boolean faults;
  private final @Nullable Queues queues;
  private List<ErrorTally> errors = List.of();
  private @Nullable Overload overload;
  private Tenths tenths;

  /** Null until an interval lies beyond it. */
  private @Nullable Phase baseline;

  private Totals(TrialHeader header, @Nullable Duration slo) {
    tolls = new Tolls(slo, header.shape() != null);
    queues = header.shape() == null ? null : new Queues(header.timeoutNanos());
    faults = !header.faults().isEmpty();
    baselineNanos = header.baselineNanos();
    whole = new Phase(header);
    baseline = baselineNanos == null ? whole.copy() : null;
    tenths =
        new Tenths(
            Phase.slicesIn(
                baselineNanos == null ? header.durationNanos() : Math.max(0, baselineNanos)));
  }

  static Totals of(TrialFolder folder, @Nullable Duration slo) {
    Totals totals = new Totals(folder.header(), slo);
    folder.forEachInterval(totals::add);
    if (totals.tenths.slices() != totals.undisturbed().slices()) {
      // The phase was cut short, so its tenths are not where the plan put them.
      totals.tenths = new Tenths(totals.undisturbed().slices());
      folder.forEachSlice(totals.tenths::add);
    }
    if (totals.queues != null) {
      totals.overload = totals.queues.firstOverload(totals.undisturbed()).orElse(null);
    }
    return totals;
  }

  Phase whole() {
    return whole;
  }

  /** Empty without faults. */
  Phase baseline() {
    return baseline == null ? whole : baseline;
  }

  /** The measured phase outside any fault. */
  Phase undisturbed() {
    return baselineNanos == null ? whole : baseline();
  }

  /** Those of {@link #undisturbed}. */
  Tenths tenths() {
    return tenths;
  }

  /** The first in {@link #undisturbed}. It is only looked for where the rate varies. */
  Optional<Overload> overload() {
    return Optional.ofNullable(overload);
  }

  /** Empty without faults. */
  Tolls tolls() {
    return tolls;
  }

  /** The first end, from this time on, of an interval that lacked data which must exist. */
  Optional<Long> firstMissNanos(long fromNanos) {
    return Optional.ofNullable(missNanos.ceiling(fromNanos));
  }

  List<ErrorTally> errors() {
    return errors.stream().sorted(Comparator.comparingLong(ErrorTally::count).reversed()).toList();
  }

  Timeline timeline() {
    return timeline.build(whole.slices());
  }

  /**
   * Neither this nor what it calls once an interval has a loop of its own over the slices. The JIT
   * would compile all of it as one piece, again after each rare case, and the slices would
   * meanwhile go through slow code (LongRunBenchmark).
   */
  private void add(Interval interval) {
    if (baseline == null && baselineNanos != null && interval.endNanos() > baselineNanos) {
      baseline = whole.copy();
    }
    whole.add(interval);
    if (faults) {
      tolls.add(interval, baseline == null);
    }
    interval.slices().forEach(timeline::add);
    interval.slices().forEach(tenths::add);
    if (queues != null) {
      interval.slices().forEach(queues::add);
    }
    errors = ErrorTally.sum(errors, interval.errors());
    if (interval.errors().stream().anyMatch(error -> error.errorClass().startsWith("missing-"))) {
      missNanos.add(interval.endNanos());
    }
  }
}
