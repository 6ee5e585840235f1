package dev.storebench.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.storebench.adapters.api.Request;
import dev.storebench.engine.tally.Tally;
import dev.storebench.results.raw.Interval;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.RequestStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The load loop on real threads and the real clock. Nothing here depends on speed. */
class RequestPathTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @ParameterizedTest
  @CsvSource({
    "true, SLEEP, 1",
    "true, SPIN, 1",
    "true, SLEEP, 7",
    "false, SLEEP, 1",
    "false, SLEEP, 7"
  })
  void everyCallOfTheStoreIsCountedOnce(boolean open, Pacing pacing, int pipeline) {
    LongAdder calls = new LongAdder();
    long counted =
        run(
            pace(open ? 50_000.0 : null, 8, new Dispatch(pacing, pipeline)),
            (clock, request) -> {
              calls.increment();
              return true;
            });
    assertThat(counted).isPositive().isEqualTo(calls.sum());
    if (open) {
      assertThat(counted).isEqualTo(50_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"50000, 1", "500000, 1", "500000, 8"})
  void workerAllocatesNothingPerRequest(double rate, int pipeline) {
    AtomicLong calls = new AtomicLong();
    AtomicLong bytes = new AtomicLong();
    run(
        pace(rate, 1, new Dispatch(Pacing.SLEEP, pipeline)),
        (Clock clock, Request request) -> {
          long call = calls.incrementAndGet();
          if (call == 10_000 || call == 50_000) {
            bytes.set(THREADS.getCurrentThreadAllocatedBytes() - bytes.get());
          }
          return true;
        });
    assertThat(calls.get()).isGreaterThanOrEqualTo(50_000);
    // One object for each of 40,000 requests would be 640,000 bytes.
    assertThat(bytes.get()).isLessThan(10_000);
  }

  @ParameterizedTest
  @ValueSource(longs = {-1, 2_000, 100_000, 1_000_000})
  void spinningNeverEndsEarly(long aheadNanos) {
    Clock clock = Clock.since(System.nanoTime(), new SpareThreads(0));
    long dueNanos = clock.nanos() + aheadNanos;
    clock.spinUntil(dueNanos);
    assertThat(clock.nanos()).isGreaterThanOrEqualTo(dueNanos);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void threadsStartedAfterwardsHaveNoTimerSlack() throws Exception {
    FutureTask<String> slack =
        new FutureTask<>(
            () -> {
              Path id = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName();
              return Files.readString(Path.of("/proc/" + id + "/timerslack_ns"));
            });
    new Thread(
            () -> {
              TimerSlack.remove();
              new Thread(slack).start();
            })
        .start();
    assertThat(slack.get().strip()).isEqualTo("1");
  }

  private static Pace pace(Double rate, int workers, Dispatch dispatch) {
    Duration timeout = Duration.ofSeconds(60);
    return new Pace(
        rate,
        null,
        Arrivals.EVEN,
        dispatch,
        workers,
        workers * dispatch.pipeline(),
        Duration.ZERO,
        Duration.ofSeconds(1),
        timeout,
        1);
  }

  private static long run(Pace pace, ScriptedStore.Script script) {
    PortableWorkload workload = Workloads.of("ycsb-a");
    Source source =
        new WorkloadSource(workload, new RequestStream(new DataSet(workload, 1000, 1), 1, 1), true);
    LongAdder counted = new LongAdder();
    Tally tally =
        new Tally(
            NamedOperation.of(source.operations()),
            pace.duration(),
            pace.timeout(),
            0,
            Runnable::run,
            interval -> {
              for (Interval.OperationTally operation : interval.operations()) {
                counted.add(operation.requests().scheduled());
              }
            });
    Clock clock = Clock.since(System.nanoTime() + 50_000_000, new SpareThreads(0));
    new LoadLoop(
            clock,
            new PortableDemand(new ScriptedStore(clock, script, false), source),
            pace,
            tally,
            now -> false)
        .run();
    return counted.sum();
  }
}
