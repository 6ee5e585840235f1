package dev.storebench.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final int REQUESTS = 200_000;

  @Test
  void dueTimesAreTheSameAtAnyThreadCount() {
    assertThat(dueTimes(Arrivals.POISSON, 1, 8)).isEqualTo(dueTimes(Arrivals.POISSON, 1, 1));
  }

  @Test
  void anotherSeedGivesOtherTimes() {
    assertThat(dueTimes(Arrivals.POISSON, 2, 1)).isNotEqualTo(dueTimes(Arrivals.POISSON, 1, 1));
  }

  @Test
  void poissonGapsAreExponential() {
    long[] due = dueTimes(Arrivals.POISSON, 1, 1);
    double[] gaps =
        IntStream.range(1, REQUESTS).mapToDouble(i -> (due[i] - due[i - 1]) * 640 / 1e9).toArray();
    assertThat(Arrays.stream(gaps).average().orElseThrow()).isCloseTo(1, within(0.01));
    for (double length : new double[] {0.1, 1, 3}) {
      double longer = Arrays.stream(gaps).filter(gap -> gap > length).count() / (double) REQUESTS;
      assertThat(longer).isCloseTo(Math.exp(-length), within(0.005));
    }
  }

  @Test
  void evenArrivalsAreSpreadWhateverTheConnections() {
    long[] due = dueTimes(Arrivals.EVEN, 1, 8);
    assertThat(IntStream.range(0, REQUESTS)).allMatch(i -> due[i] == i * 1_562_500L);
  }

  private static long[] dueTimes(Arrivals arrivals, long seed, int threads) {
    Duration second = Duration.ofSeconds(1);
    Schedule schedule =
        new PacedSchedule(
            new Pace(640.0, arrivals, 64, 64, Duration.ZERO, second, second, seed), 640);
    long[] due = new long[REQUESTS];
    Runnable claimAll =
        () -> {
          Schedule.Ticket ticket = new Schedule.Ticket();
          while (schedule.claim(ticket, Long.MAX_VALUE) && ticket.index < REQUESTS) {
            due[(int) ticket.index] = ticket.dueNanos;
          }
        };
    List<CompletableFuture<Void>> claimers =
        Stream.generate(
                () -> CompletableFuture.runAsync(claimAll, task -> new Thread(task).start()))
            .limit(threads)
            .toList();
    claimers.forEach(CompletableFuture::join);
    return due;
  }
}
