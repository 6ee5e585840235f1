package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.redis.Slots.Slot;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SlotsTest {
  private final Slots slots = new Slots(1, Duration.ofMinutes(5));

  @Test
  void freedSlotGoesToWhoeverHasWaitedLongest() throws Exception {
    Slot only = slots.take();
    FutureTask<Slot> first = waiter();
    FutureTask<Slot> second = waiter();

    slots.release(only);
    assertThat(first.get()).isSameAs(only);
    assertThat(second).isNotDone();
    slots.discard(only);
    assertThat(second.get()).isSameAs(only);
  }

  @Test
  void closingSendsTheQueueAwayThoughNoSlotIsFree() throws Exception {
    slots.take();
    FutureTask<Slot> waiting = waiter();

    slots.close();
    assertThatThrownBy(waiting::get).hasMessageContaining("closed");
    assertThatThrownBy(slots::take).hasMessageContaining("closed");
  }

  @Test
  void callerWhoGaveUpGetsNoSlot() throws Exception {
    Slots hasty = new Slots(1, Duration.ofMillis(1));
    Slot only = hasty.take();
    assertThatThrownBy(hasty::take).hasMessageContaining("in time");

    hasty.release(only);
    assertThat(hasty.take()).isSameAs(only);
  }

  private FutureTask<Slot> waiter() throws InterruptedException {
    FutureTask<Slot> task = new FutureTask<>(slots::take);
    Thread thread = new Thread(task);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    return task;
  }
}
