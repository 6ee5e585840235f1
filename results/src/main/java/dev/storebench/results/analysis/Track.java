package dev.storebench.results.analysis;

import dev.storebench.results.model.Resources.Point;
import dev.storebench.results.model.Resources.Usage;
import dev.storebench.results.raw.Meter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the readings of one meter into means and points. Its size does not grow with them. */
final class Track {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final int MOST_POINTS = 500;

  /** A mean over less of the phase would not be the phase's. */
  private static final double LEAST_COVERED = 0.75;

  /** A reading is always a little late, and so reaches this far into the next point. */
  private static final double SPILL = 0.2;

  /** The phase that the SLO judges, and the whole measured phase. Both start at time 0. */
  record Window(long judgedNanos, long wholeNanos) {
    /**
     * Whether a reading is of the judged phase, given the time of the one before it. The one that
     * ends the phase comes just after it, and the next may already show a fault.
     */
    boolean judges(long lastNanos, long atNanos) {
      return lastNanos < judgedNanos
          && atNanos <= judgedNanos + Math.min(SECOND_NANOS / 2, judgedNanos / 10);
    }

    long pointNanos() {
      return Math.max(1, cover(wholeNanos, MOST_POINTS * SECOND_NANOS)) * SECOND_NANOS;
    }

    int points() {
      return (int) cover(wholeNanos, pointNanos());
    }

    int judgedPoints() {
      return (int) Math.max(1, judgedNanos / pointNanos());
    }

    private static long cover(long length, long piece) {
      return (length + piece - 1) / piece;
    }
  }

  /** Processor time comes out in cores, and the others in bytes a second. */
  enum Rate {
    CPU(Meter::cpuMillis, 1000),
    THREAD(Meter::threadMillis, 1000),
    READ(Meter::diskReadBytes, 1),
    WRITTEN(Meter::diskWrittenBytes, 1),
    IN(Meter::networkInBytes, 1),
    OUT(Meter::networkOutBytes, 1);

    @SuppressWarnings("ImmutableEnumChecker") // An accessor has no state.
    private final Function<Meter, @Nullable Long> counter;

    private final int unit;

    Rate(Function<Meter, @Nullable Long> counter, int unit) {
      this.counter = counter;
      this.unit = unit;
    }
  }

  private static final List<Rate> RATES = List.of(Rate.values());

  private final String name;
  private final Window window;
  private final long pointNanos;
  private final Map<Rate, Counter> counters = new EnumMap<>(Rate.class);
  private final @Nullable Long[] memory;
  private @Nullable Long peakMemory;
  private long lastNanos = -1;

  Track(String name, Window window) {
    this.name = name;
    this.window = window;
    pointNanos = window.pointNanos();
    memory = new Long[window.points()];
    for (Rate rate : RATES) {
      counters.put(rate, new Counter(window.points()));
    }
  }

  String name() {
    return name;
  }

  /** Takes the readings from time 0 on, in order. */
  void add(long atNanos, Meter meter) {
    for (Rate rate : RATES) {
      Long count = rate.counter.apply(meter);
      if (count != null) {
        counter(rate).add(atNanos, count);
      }
    }
    Long bytes = meter.memoryBytes();
    if (bytes != null && window.judges(lastNanos, atNanos)) {
      peakMemory = larger(peakMemory, bytes);
    }
    if (bytes != null && lastNanos >= 0) {
      spread(atNanos, (point, share) -> memory[point] = larger(memory[point], bytes));
    }
    lastNanos = atNanos;
  }

  /** For a counter that has turned out to be wrong. */
  void forget(Rate rate) {
    counters.put(rate, new Counter(window.points()));
  }

  /** Over the judged phase. */
  @Nullable Double mean(Rate rate) {
    Counter counter = counter(rate);
    return counter.judgedNanos == 0 || counter.judgedNanos < LEAST_COVERED * window.judgedNanos()
        ? null
        : counter.judged / (counter.judgedNanos / 1e9) / rate.unit;
  }

  /** Over the points that lie wholly in a stretch. Null if none of them has a reading. */
  @Nullable Double mean(Rate rate, Stretch stretch) {
    int first = (int) Window.cover(stretch.fromNanos(), pointNanos);
    int end = (int) Math.min(stretch.toNanos() / pointNanos, memory.length);
    OptionalDouble mean =
        IntStream.range(first, end)
            .mapToObj(point -> at(point, rate))
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .average();
    return mean.isPresent() ? mean.getAsDouble() : null;
  }

  @Nullable Double at(int point, Rate rate) {
    Counter counter = counter(rate);
    return counter.seconds[point] == 0
        ? null
        : counter.sums[point] / counter.seconds[point] / rate.unit;
  }

  @Nullable Long peakMemory() {
    return peakMemory;
  }

  /** The means, with the network's as another track has them. */
  Usage usage(Track network) {
    return new Usage(
        mean(Rate.CPU),
        peakMemory,
        mean(Rate.READ),
        mean(Rate.WRITTEN),
        network.mean(Rate.IN),
        network.mean(Rate.OUT));
  }

  List<Point> points(Track network) {
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < memory.length; i++) {
      points.add(
          new Point(
              i * (pointNanos / 1e9),
              new Usage(
                  at(i, Rate.CPU),
                  memory[i],
                  at(i, Rate.READ),
                  at(i, Rate.WRITTEN),
                  network.at(i, Rate.IN),
                  network.at(i, Rate.OUT))));
    }
    return List.copyOf(points);
  }

  private Counter counter(Rate rate) {
    return Objects.requireNonNull(counters.get(rate));
  }

  private static long larger(@Nullable Long known, long bytes) {
    return known == null ? bytes : Math.max(known, bytes);
  }

  private interface Share {
    void give(int point, double share);
  }

  /** Shares the time since the last reading among the points that it overlaps. */
  private void spread(long toNanos, Share share) {
    long stepNanos = toNanos - lastNanos;
    for (long i = lastNanos / pointNanos; i < memory.length && i * pointNanos < toNanos; i++) {
      long overlap = Math.min(toNanos, (i + 1) * pointNanos) - Math.max(lastNanos, i * pointNanos);
      if (overlap > SPILL * Math.min(stepNanos, pointNanos)) {
        share.give((int) i, (double) overlap / stepNanos);
      }
    }
  }

  private final class Counter {
    private final double[] sums;
    private final double[] seconds;
    private double judged;
    private long judgedNanos;
    private long last;
    private long readNanos = -1;

    Counter(int points) {
      sums = new double[points];
      seconds = new double[points];
    }

    /** A counter that fell belongs to a server that restarted, and says nothing of that step. */
    void add(long atNanos, long count) {
      long more = count - last;
      long stepNanos = atNanos - readNanos;
      if (readNanos >= 0 && more >= 0) {
        if (window.judges(lastNanos, atNanos)) {
          judged += (double) more;
          judgedNanos += stepNanos;
        }
        // Across a missing reading only the total is known, and not when it grew.
        if (readNanos == lastNanos) {
          spread(
              atNanos,
              (point, share) -> {
                sums[point] += share * (double) more;
                seconds[point] += share * (stepNanos / 1e9);
              });
        }
      }
      last = count;
      readNanos = atNanos;
    }
  }
}
