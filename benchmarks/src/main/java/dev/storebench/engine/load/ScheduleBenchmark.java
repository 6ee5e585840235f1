package dev.storebench.engine.load;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Claiming a request and its due time. It is in the engine's package, as the schedule is. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class ScheduleBenchmark {
  private static final double RATE = 1e6;

  /** What each worker keeps for itself. */
  @State(Scope.Thread)
  public static class Claimant {
    private final Schedule.Ticket ticket = new Schedule.Ticket();
  }

  @Param public Arrivals arrivals;

  private Schedule schedule;

  @Setup
  public void setUp() {
    Duration week = Duration.ofDays(7);
    Pace pace = new Pace(RATE, arrivals, 2, 2, Duration.ZERO, week, Duration.ofSeconds(1), 1);
    schedule = new PacedSchedule(pace, RATE);
  }

  @Benchmark
  public long claim(Claimant claimant) {
    return schedule.claim(claimant.ticket, Long.MAX_VALUE) ? claimant.ticket.dueNanos : -1;
  }

  @Benchmark
  @Threads(2)
  public long claimOnTwoThreads(Claimant claimant) {
    return claim(claimant);
  }
}
