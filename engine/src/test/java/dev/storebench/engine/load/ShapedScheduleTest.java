package dev.storebench.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.engine.plan.Shapes;
import java.time.Duration;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Due times against each shape's formula, with 100% at 2,000 a second for 20 s. */
class ShapedScheduleTest {
  private static final double RATE = 2000;
  private static final Duration DURATION = Duration.ofSeconds(20);
  private static final double WINDOW_S = 0.25;

  static Stream<Arguments> shapes() {
    return Stream.of(
        shape("{ramp: [0, 100%]}", t -> t / 20),
        shape("{ramp: [100%, 0, 50%]}", t -> t < 10 ? 1 - t / 10 : (t - 10) / 20),
        shape("{ramp: {0s: 10%, 5s: 3000}}", t -> Math.min(0.1 + 1.4 * t / 5, 1.5)),
        shape("{steps: [0, 100%, 0, 30%, 0]}", t -> new double[] {0, 1, 0, 0.3, 0}[(int) (t / 4)]),
        shape("{wave: [0, 100%], every: 7s}", t -> (1 - Math.cos(2 * Math.PI * t / 7)) / 2),
        shape("{bursts: [20%, 400%], every: 3s, for: 400ms}", t -> t > 3 && t % 3 < 0.4 ? 4 : 0.2),
        shape("{bursts: [0, 100%], every: 5s, for: 1s}", t -> t > 5 && t % 5 < 1 ? 1 : 0));
  }

  private static Arguments shape(String text, DoubleUnaryOperator share) {
    return Arguments.of(text, share);
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void evenArrivalsFollowTheIntegral(String shape, DoubleUnaryOperator share) {
    long[] counts = counts(dueTimes(pace(shape, Arrivals.EVEN)));

    for (int window = 0; window < counts.length; window++) {
      assertThat((double) counts[window]).isCloseTo(integral(share, window), within(1.02));
    }
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void poissonCountsScatterAboutTheIntegral(String shape, DoubleUnaryOperator share) {
    long[] counts = counts(dueTimes(pace(shape, Arrivals.POISSON)));

    double chiSquared = 0;
    int windows = 0;
    for (int window = 0; window < counts.length; window++) {
      double expected = integral(share, window);
      if (expected == 0) {
        assertThat(counts[window]).isZero();
      } else if (expected >= 5) {
        chiSquared += Math.pow(counts[window] - expected, 2) / expected;
        windows++;
      }
    }
    assertThat(chiSquared).isCloseTo(windows, within(3 * Math.sqrt(2.0 * windows)));
    assertThat(chiSquared).isGreaterThan(windows / 5.0);
  }

  @Test
  void theWarmUpHasTheFirstLevelOrATenthOfTheMean() {
    assertThat(
            LongStream.of(dueTimes(pace("{ramp: [30%, 100%]}", Arrivals.EVEN)))
                .filter(due -> due < 0)
                .count())
        .isCloseTo(2 * 600, within(1L));
    assertThat(LongStream.of(dueTimes(pace("ramp", Arrivals.EVEN))).filter(due -> due < 0).count())
        .isCloseTo(2 * 100, within(1L));
  }

  @Test
  void totalsGoByTheMeanAndThreadsByThePeak() {
    Pace pace = pace("{steps: [10%, 200%]}", Arrivals.EVEN);

    assertThat(pace.rate() * 22).isCloseTo(12 * 200 + 10 * 4000, within(1e-6));
    assertThat(pace.mostWaiting()).isEqualTo(1 + 4800);
  }

  @Test
  void theRequestsWaitingAreThoseOfTheTimeSinceTheFirst() {
    Pace pace = pace("{steps: [10%, 200%]}", Arrivals.EVEN);
    Schedule schedule = new PacedSchedule(pace, pace.rate());
    Schedule.Ticket ticket = new Schedule.Ticket();
    while (schedule.nextDueNanos() < Scene.nanos(9)) {
      schedule.claim(ticket, Long.MAX_VALUE);
    }

    assertThat(schedule.requestsIn(Scene.nanos(2))).isCloseTo(200 + 4000, within(1L));
  }

  private static Pace pace(String shape, Arrivals arrivals) {
    return new Pace(
            RATE, arrivals, 1, 10_000, Duration.ofSeconds(2), DURATION, Duration.ofSeconds(1), 1)
        .following(Shapes.of(shape, DURATION).curve(RATE));
  }

  private static long[] dueTimes(Pace pace) {
    Schedule schedule = new PacedSchedule(pace, pace.rate());
    Schedule.Ticket ticket = new Schedule.Ticket();
    LongStream.Builder all = LongStream.builder();
    while (schedule.claim(ticket, DURATION.toNanos())) {
      all.add(ticket.dueNanos);
    }
    long[] due = all.build().toArray();
    assertThat(due).isSorted();
    assertThat(due[0]).isGreaterThanOrEqualTo(-pace.warmup().toNanos());
    return due;
  }

  private static long[] counts(long[] due) {
    long[] counts = new long[(int) (DURATION.toSeconds() / WINDOW_S)];
    LongStream.of(due)
        .filter(nanos -> nanos >= 0)
        .forEach(nanos -> counts[(int) (nanos / 1e9 / WINDOW_S)]++);
    return counts;
  }

  /** By the midpoint rule, in milliseconds. */
  private static double integral(DoubleUnaryOperator share, int window) {
    return IntStream.range(0, (int) (WINDOW_S * 1000))
        .mapToDouble(
            milli -> RATE / 1000 * share.applyAsDouble(window * WINDOW_S + (milli + 0.5) / 1000))
        .sum();
  }
}
