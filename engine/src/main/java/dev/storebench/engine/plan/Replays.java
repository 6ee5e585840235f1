package dev.storebench.engine.plan;

import dev.storebench.config.Rate;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.Reading;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.trace.Trace;
import dev.storebench.workloads.trace.TraceReader;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Fits a suite's warm-up and duration to its traces, which end. */
final class Replays {
  private static final long USUAL_WARMUP_MILLIS = 10_000;
  private static final long SHORTEST_MILLIS = 100;
  private static final long LONGEST_MILLIS = Load.LONGEST.toMillis();

  private final Section suite;
  private final Trace shortest;
  private final long mostRows;
  private final boolean alone;

  /**
   * The suite has a rate, be it a trace's own.
   *
   * @param alone whether it has no workloads but these
   */
  Replays(Section suite, List<Trace> traces, boolean alone) {
    this.alone = alone;
    this.suite = suite;
    shortest = Collections.min(traces, Comparator.comparingLong(trace -> trace.survey().rows()));
    mostRows = traces.stream().mapToLong(trace -> trace.survey().rows()).max().orElseThrow();
  }

  /** A warning if the suite's rate sets aside the speed that a trace was given. */
  static Optional<String> overridden(Section suite, Reading trace) {
    return trace
        .rate()
        .filter(
            rate -> rate.key().equals(TraceReader.RATE_AT_SPEED) && suite.get("rate").isPresent())
        .map(rate -> rate.place() + ": \"speed\" has no effect, since \"rate\" sets the speed.");
  }

  /** A warning if a suite of traces alone asks for other records than they load. */
  static Optional<String> unused(Section suite, List<Trace> traces) {
    return suite
        .get("records")
        .filter(value -> value.parse(Units::count) != records(traces))
        .map(value -> value.place() + ": \"records\" has no effect, since a trace brings its own.");
  }

  /** What stands for {@code records} in a suite of traces alone. */
  static long records(List<Trace> traces) {
    return Math.max(1, traces.get(0).survey().stock().loaded());
  }

  /** The suite with a warm-up and a duration, neither of which outlasts a timed replay. */
  Section fitted() {
    Optional<Value> shape = suite.get("shape");
    if (shape.isPresent()) {
      throw shape
          .get()
          .error(
              "a trace has a shape of its own. Remove \"shape\", or shape the workload that"
                  + " \"storebench fit\" makes of the trace.");
    }
    Value list = suite.get("rate").orElseThrow();
    double fastest = 0;
    boolean closed = false;
    for (Value item : list.items()) {
      Rate rate = Rate.read(item);
      if (rate.needsCapacity()) {
        throw item.invalid(
            "a search for the capacity would run out of trace. Give rates or max, or search with"
                + " the workload that \"storebench fit\" makes of the trace");
      }
      closed |= rate.equals(Rate.MAX);
      fastest = Math.max(fastest, rate.amount());
    }
    Optional<Long> warmup = millis("warmup");
    Optional<Long> duration = millis("duration");
    if (fastest == 0) {
      Section cold = with(suite, "warmup", list, 0);
      return alone ? with(cold, "duration", list, ampleMillis(mostRows)) : cold;
    }
    long length = (long) Math.ceil(shortest.survey().rows() * 1e3 / fastest - 1e-6);
    // How much of a trace a closed loop would spend in a warm-up is not known.
    long usual = closed ? 0 : Math.min(USUAL_WARMUP_MILLIS, (length + 5) / 1000 * 100);
    long warmupMillis =
        warmup.orElse(Math.max(0, Math.min(usual, length - duration.orElse(SHORTEST_MILLIS))));
    long needed = warmupMillis + duration.orElse(SHORTEST_MILLIS);
    // A rate is rounded, so the length that a user works out may be a hair longer.
    if (needed > length + length / 10_000) {
      throw suite
          .get("duration")
          .or(() -> suite.get("warmup"))
          .orElse(list)
          .error(
              "the trace %s lasts %s at %s, and the warm-up and the duration need %s. Shorten them, or lower the speed or the rate."
                  .formatted(
                      shortest.name(), text(length), Rate.fixed(fastest).label(), text(needed)));
    }
    long rest = Math.max(SHORTEST_MILLIS, Math.min(LONGEST_MILLIS, length - warmupMillis));
    return with(with(suite, "warmup", list, warmupMillis), "duration", list, rest);
  }

  /** A trial's duration. One that also times other trials does not cut a replay at max rate. */
  static Duration duration(Load load, List<Workload> all, Workload workload, Rate rate) {
    boolean shared = load.rates().size() > 1 || !all.stream().allMatch(Trace.class::isInstance);
    if (shared && rate.equals(Rate.MAX) && workload instanceof Trace trace) {
      return Duration.ofMillis(
          Math.max(load.duration().toMillis(), ampleMillis(trace.survey().rows())));
    }
    return load.duration();
  }

  /**
   * Time for a slow store to answer every row. It is no longer than that, since a long trial is
   * sampled more thinly.
   */
  private static long ampleMillis(long rows) {
    long seconds = Math.max(Math.min(rows / 20, 3600), Math.max(60, rows / 10_000));
    return Math.min(LONGEST_MILLIS, 1000 * seconds);
  }

  private Optional<Long> millis(String key) {
    return suite.get(key).map(value -> value.parse(Units::duration).toMillis());
  }

  private static Section with(Section keys, String key, Value source, long millis) {
    return keys.get(key).isPresent()
        ? keys
        : keys.with(key, Value.text(key, source.place(), text(millis)));
  }

  private static String text(long millis) {
    return Units.format(Duration.ofMillis(millis));
  }
}
