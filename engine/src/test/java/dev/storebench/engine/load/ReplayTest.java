package dev.storebench.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Request;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.engine.tally.Tally;
import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Interval;
import dev.storebench.workloads.trace.Trace;
import dev.storebench.workloads.trace.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traces through the real load loop, on a virtual clock, with a small ring. */
class ReplayTest {
  private static final long MILLI = 1_000_000;

  private record Sent(long nanos, String key, int bytes, int ttlSeconds) {}

  @TempDir Path folder;

  private final List<Sent> sent = new ArrayList<>();
  private final List<Interval> intervals = new ArrayList<>();
  private long worstLatenessNanos;
  private long late;
  private long serviceNanos;
  private long readerLateNanos;
  private int mostAhead = 64;
  private int maxInFlight = 4;

  @Test
  void eachRowIsSentOnceAtItsScaledTime() throws IOException {
    // 100 rows in each of 5 seconds, a pause of 5, and 500 in one: 1,000 in 11 s.
    Trace trace = trace(1000, row -> row < 500 ? row / 100 : 10);

    play(trace, 2000 / 11.0, Duration.ofSeconds(1), Duration.ofMillis(4500));

    assertThat(sent).hasSize(1000);
    for (int row = 0; row < 1000; row++) {
      long recordedNanos = row < 500 ? row * 10 * MILLI : (10_000 + (row - 500) * 2) * MILLI;
      assertThat(sent.get(row).nanos()).isCloseTo(recordedNanos / 2 - 1000 * MILLI, within(2L));
      assertThat(sent.get(row))
          .extracting("key", "bytes", "ttlSeconds")
          .containsExactly("k" + row, row, 30);
    }
    assertThat(counts().ok()).isEqualTo(800);
  }

  @Test
  void aClosedLoopKeepsTheOrderAndEndsWithTheTrace() throws IOException {
    serviceNanos = 5 * MILLI;

    LoadLoop loop = play(trace(1000, row -> row), null, Duration.ZERO, Duration.ofMinutes(1));

    assertThat(sent.stream().map(Sent::bytes)).isSorted().hasSize(1000);
    assertThat(counts().ok()).isEqualTo(1000);
    // Four workers, each 5 ms a row.
    assertThat(loop.ranOutNanos().orElseThrow()).isCloseTo(1250 * MILLI, within(2L));
    assertThat(intervals.get(intervals.size() - 1).endNanos())
        .isEqualTo(loop.ranOutNanos().orElseThrow());
  }

  @Test
  void rowsThatAStoreKeepsWaitingAreDroppedAndTheReaderIsNotBlamed() throws IOException {
    serviceNanos = 20 * MILLI;

    play(trace(3000, row -> row / 1000), 1000.0, Duration.ZERO, Duration.ofSeconds(3));

    assertThat(counts().scheduled()).isEqualTo(3000);
    assertThat(counts().ok()).isEqualTo(sent.size()).isLessThan(1000);
    assertThat(worstLatenessNanos).isLessThan(10 * MILLI);
  }

  @Test
  void aLateReaderIsTheHarnesssLatenessEvenWhileItsBacklogFillsTheStore() throws IOException {
    serviceNanos = 2 * MILLI;
    readerLateNanos = 1500 * MILLI;
    mostAhead = 1024;

    play(trace(3000, row -> row / 1000), 1000.0, Duration.ZERO, Duration.ofSeconds(3));

    // The rows from 1,024 ms on were read at 1,500 ms, so 376 of them over 100 ms late.
    assertThat(counts().ok()).isEqualTo(3000);
    assertThat(worstLatenessNanos).isCloseTo(476 * MILLI, within(5 * MILLI));
    assertThat(late).isBetween(370L, 385L);
  }

  @Test
  void aBurstGetsItsWorkersAsSoonAsUnderItsOwnRate() throws IOException {
    serviceNanos = 20 * MILLI;
    maxInFlight = 1000;
    mostAhead = 1024;
    // 400 rows in 20 ms, and one after 4 s: a mean of 100 a second.
    StringBuilder text = new StringBuilder("time_us,op,key,size\n");
    for (int row = 0; row <= 400; row++) {
      text.append((row < 400 ? 50 * row : 4_000_000) + ",set,k,1\n");
    }
    Trace trace = trace(text);

    play(trace, trace.survey().rate(), Duration.ZERO, Duration.ofMillis(200));

    // Workers double each tick or two, up to 64 a tick. Two a tick would take about 80 ms.
    assertThat(sent).hasSize(400);
    assertThat(sent.get(399).nanos()).isLessThan(30 * MILLI);
  }

  @Test
  void waitingRowsAndSpareThreadsGoByTheBurstAndNotTheMean() throws IOException {
    // 500 rows in the first second, and 10 in each of the next 50. It runs twice as fast.
    Trace trace = trace(1000, row -> row < 500 ? 0 : row / 10 - 49);
    double rate = 2 * trace.survey().rate();
    Duration second = Duration.ofSeconds(1);
    Pace pace = new Pace(rate, Arrivals.EVEN, 4, 5000, Duration.ZERO, second, second, 1);
    try (VirtualClock clock = new VirtualClock(0)) {
      Demand demand = new TraceDemand(new ScriptedStore(clock, this::serve, false), trace, pace);
      Schedule schedule = demand.schedule(pace, rate);

      assertThat(schedule.requestsIn(100 * MILLI + 5)).isEqualTo(100);
      assertThat(schedule.requestsIn(1000 * MILLI + 5)).isEqualTo(510);
      assertThat(demand.mostWaiting(pace)).isEqualTo(4 + 1200);
    }
  }

  private LoadLoop play(Trace trace, Double rate, Duration warmup, Duration duration) {
    Pace pace =
        new Pace(rate, Arrivals.EVEN, 4, maxInFlight, warmup, duration, Duration.ofSeconds(1), 1);
    try (VirtualClock clock = new VirtualClock(-warmup.toNanos() - 1)) {
      ScriptedStore store = new ScriptedStore(clock, this::serve, maxInFlight > 4);
      Demand demand = new TraceDemand(store, trace, pace, mostAhead);
      Tally tally =
          new Tally(demand.operations(), duration, pace.timeout(), 0, Runnable::run, this::note);
      LoadLoop loop = new LoadLoop(withLateReader(clock), demand, pace, tally, now -> false);
      loop.run();
      return loop;
    }
  }

  private boolean serve(Clock clock, Request request) {
    sent.add(
        new Sent(
            clock.nanos(),
            request.key().toString(),
            request.value(0).length(),
            request.ttlSeconds()));
    clock.sleepUntil(clock.nanos() + serviceNanos);
    return true;
  }

  private void note(Interval interval) {
    intervals.add(interval);
    worstLatenessNanos = Math.max(worstLatenessNanos, interval.lateness().getMaxValue());
    late +=
        interval.lateness().getCountBetweenValues(100 * MILLI, interval.lateness().getMaxValue());
  }

  private Counts counts() {
    return intervals.stream()
        .flatMap(interval -> interval.operations().stream())
        .map(Interval.OperationTally::requests)
        .reduce(Counts.NONE, Counts::plus);
  }

  private Clock withLateReader(VirtualClock clock) {
    return new Clock() {
      @Override
      public long nanos() {
        return clock.nanos();
      }

      @Override
      public void sleepUntil(long nanos) {
        clock.sleepUntil(nanos);
      }

      @Override
      public void start(String name, Runnable task) {
        clock.start(
            name,
            () -> {
              if (name.equals("trace-reader") && readerLateNanos > 0) {
                clock.sleepUntil(readerLateNanos);
              }
              task.run();
            });
      }
    };
  }

  private Trace trace(int rows, IntUnaryOperator second) throws IOException {
    StringBuilder text = new StringBuilder("time,op,key,size,ttl\n");
    for (int row = 0; row < rows; row++) {
      text.append(second.applyAsInt(row) + ",set,k" + row + "," + row + ",60\n");
    }
    return trace(text);
  }

  private Trace trace(CharSequence text) throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), text);
    return (Trace) TraceReader.read(Value.text("w", Place.of("test"), file.toString())).workload();
  }
}
