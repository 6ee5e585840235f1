package dev.storebench.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class CountedScheduleTest {
  private static final long SECOND = 1_000_000_000;

  private final AtomicLong now = new AtomicLong();
  private final Schedule.Ticket ticket = new Schedule.Ticket();
  private final Pace pace =
      new Pace(
          1.0,
          Arrivals.EVEN,
          1,
          1,
          Duration.ZERO,
          Duration.ofSeconds(100),
          Duration.ofSeconds(10),
          1);
  private final CountedSchedule schedule = new CountedSchedule(3, pace, 1, now::get, () -> false);

  @Test
  void itEndsWithItsCount() {
    for (long index = 0; index < 3; index++) {
      assertThat(schedule.exhausted(3 * SECOND)).isFalse();
      assertThat(schedule.claim(ticket, Long.MAX_VALUE)).isTrue();
      assertThat(ticket.dueNanos).isEqualTo(index * SECOND);
    }
    assertThat(schedule.claim(ticket, Long.MAX_VALUE)).isFalse();
    assertThat(schedule.exhausted(3 * SECOND - 1)).isFalse();
    assertThat(schedule.exhausted(3 * SECOND)).isTrue();
    assertThat(schedule.slipped()).isFalse();
  }

  @Test
  void aRequestBehindASlowStoreNeverExpires() {
    now.set(60 * SECOND);

    assertThat(schedule.claim(ticket, now.get() - pace.timeout().toNanos())).isFalse();
    assertThat(schedule.claim(ticket, Long.MAX_VALUE)).isTrue();
    assertThat(ticket.index).isZero();
    assertThat(ticket.dueNanos).isEqualTo(55 * SECOND);
    assertThat(schedule.slipped()).isTrue();
  }

  @Test
  void nothingIsSentOnceTheTimeIsUp() {
    now.set(100 * SECOND);

    assertThat(schedule.claim(ticket, Long.MAX_VALUE)).isFalse();
    assertThat(schedule.unclaimed()).isEqualTo(3);
  }
}
