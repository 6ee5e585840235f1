package dev.storebench.benchmarks;

import dev.storebench.adapters.api.Operation;
import dev.storebench.engine.tally.Ending;
import dev.storebench.engine.tally.Tally;
import dev.storebench.workloads.NamedOperation;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What it costs to count one ended request, at a simulated million requests a second. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class RecordingBenchmark {
  private static final long GAP_NANOS = 1_000;
  private static final long FLUSH_EVERY = 1 << 10;

  private final Tally tally =
      new Tally(
          NamedOperation.of(Set.of(Operation.READ, Operation.UPDATE)),
          Duration.ofDays(7),
          Duration.ofSeconds(1),
          0,
          Runnable::run,
          interval -> {});
  private long requests;

  /** Three histograms and the timeline, with latencies spread from 0.1 ms to about 1 ms. */
  @Benchmark
  public void tallyOneRequest() {
    long dueNanos = ++requests * GAP_NANOS;
    long scattered = requests * 0x9E3779B97F4A7C15L;
    long latenessNanos = scattered >>> 48;
    long sentNanos = dueNanos + latenessNanos;
    long endNanos = sentNanos + 100_000 + (scattered >>> 24 & 0xFFFFF);
    int operation = (int) (scattered >>> 20 & 1);
    tally.add(operation, dueNanos, sentNanos, endNanos, latenessNanos, Ending.OK);
    if (requests % FLUSH_EVERY == 0) {
      tally.flushBefore(dueNanos);
    }
  }

  /** The limit: a request cannot be timed without reading the clock. */
  @Benchmark
  public long readTheClock() {
    return System.nanoTime();
  }
}
