package dev.storebench.engine.ycsb;

import dev.storebench.adapters.api.Operation;
import dev.storebench.engine.usage.Sampler;
import dev.storebench.workloads.YcsbJob;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * The lines of {@code -s}. They count requests as they end, apart from the tally, whose intervals
 * are held back for as long as a store stalls.
 */
final class StatusLines {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss:SSS", Locale.ROOT);
  private static final List<Double> PERCENTILES = List.of(90.0, 99.0, 99.9, 99.99);

  private final YcsbJob job;
  private final Duration every;
  private final Consumer<String> lines;
  private final Map<Operation, Recorder> ok = new EnumMap<>(Operation.class);
  private final Map<Operation, Recorder> failed = new EnumMap<>(Operation.class);
  private final Set<String> shown = new HashSet<>();
  private final LongAdder done = new LongAdder();
  private final DecimalFormat decimal =
      new DecimalFormat("#.##", DecimalFormatSymbols.getInstance(Locale.ROOT));
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          task -> new Thread(task, Sampler.PACING_THREAD + "status"));
  private LongSupplier clock = () -> 0;
  private long lastNanos;
  private long lastDone;

  StatusLines(YcsbJob job, Duration every, Consumer<String> lines) {
    this.job = job;
    this.every = every;
    this.lines = lines;
    for (Operation operation : Operation.values()) {
      ok.put(operation, new Recorder(3));
      failed.put(operation, new Recorder(3));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
  void begin(LongSupplier phaseClock) {
    clock = phaseClock;
    timer.scheduleAtFixedRate(
        this::tell, every.toNanos() - clock.getAsLong(), every.toNanos(), TimeUnit.NANOSECONDS);
  }

  void end() {
    timer.shutdown();
    tell();
  }

  void count(Operation operation, boolean succeeded, long nanos) {
    Objects.requireNonNull((succeeded ? ok : failed).get(operation)).recordValue(nanos / 1000);
    if (succeeded) {
      done.increment();
    }
  }

  /** A part of an operation, which has figures but does not add to the count. */
  void time(Operation operation, long nanos) {
    Objects.requireNonNull(ok.get(operation)).recordValue(nanos / 1000);
  }

  synchronized void tell() {
    long nanos = Math.max(0, clock.getAsLong());
    long total = done.sum();
    StringBuilder line = new StringBuilder(job.client().label());
    line.append(TIME.format(LocalDateTime.now(ZoneId.systemDefault())))
        .append(" %s sec: %s operations; ".formatted(nanos / 1_000_000_000, total));
    if (total > 0) {
      double current = 1e9 * (double) (total - lastDone) / (double) Math.max(1, nanos - lastNanos);
      line.append(decimal.format(current)).append(" current ops/sec; ");
      if (total < job.count()) {
        long seconds = (long) Math.ceil((double) (job.count() - total) / total * nanos / 1e9);
        line.append("est completion in ")
            .append(seconds)
            .append(seconds == 1 ? " second " : " seconds ");
      }
    }
    ok.forEach((operation, times) -> summarise(operation, "", times, line));
    failed.forEach((operation, times) -> summarise(operation, "-FAILED", times, line));
    lastNanos = nanos;
    lastDone = total;
    lines.accept(line.toString());
  }

  private void summarise(Operation operation, String suffix, Recorder times, StringBuilder line) {
    String name = operation.label().toUpperCase(Locale.ROOT) + suffix;
    Histogram micros = times.getIntervalHistogram();
    if (micros.getTotalCount() > 0) {
      shown.add(name);
    }
    if (shown.contains(name)) {
      line.append(
          "[%s: Count=%s, Max=%s, Min=%s, Avg=%s"
              .formatted(
                  name,
                  micros.getTotalCount(),
                  micros.getMaxValue(),
                  micros.getMinValue(),
                  decimal.format(micros.getMean())));
      for (double percentile : PERCENTILES) {
        line.append(
            ", %s=%s"
                .formatted(decimal.format(percentile), micros.getValueAtPercentile(percentile)));
      }
      line.append("] ");
    }
  }
}
