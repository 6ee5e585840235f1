package dev.storebench.adapters.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConnectionPoolTest {
  private final AtomicInteger opened = new AtomicInteger();
  private final List<Integer> closed = new CopyOnWriteArrayList<>();

  @Test
  void connectionIsOpenedOnlyWhenNoneIsIdle() throws Exception {
    ConnectionPool<Integer> pool = pool(3, Duration.ZERO);
    pool.release(pool.take());
    assertThat(List.of(pool.take(), pool.take())).containsExactly(1, 2);
  }

  @Test
  void filledPoolOpensNothingForItsRequests() throws Exception {
    ConnectionPool<Integer> pool = pool(3, Duration.ZERO);
    pool.release(pool.take());

    pool.fill();

    assertThat(opened).hasValue(3);
    assertThat(List.of(pool.take(), pool.take(), pool.take())).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void waitForAFullPoolFailsWithNoEffect() throws Exception {
    ConnectionPool<Integer> pool = pool(1, Duration.ofMillis(10));
    pool.take();
    assertFails("pool-timeout", pool::take);
  }

  @Test
  void failureToOpenGivesThePlaceBack() {
    ConnectionPool<Integer> pool =
        new ConnectionPool<>(
            1,
            Duration.ZERO,
            () -> {
              throw StoreException.failed("connect", "refused", null);
            },
            closed::add);
    assertFails("connect", pool::take);
    assertFails("connect", pool::take);
  }

  @Test
  void brokenConnectionTakesTheIdleOnesWithIt() throws Exception {
    ConnectionPool<Integer> pool = pool(3, Duration.ZERO);
    List<Integer> taken = List.of(pool.take(), pool.take(), pool.take());
    pool.release(taken.get(0));
    pool.discard(taken.get(1));
    assertThat(closed).containsExactlyInAnyOrder(1, 2);
    assertThat(List.of(pool.take(), pool.take())).containsExactly(4, 5);
    assertFails("pool-timeout", pool::take);
  }

  @Test
  void closeTakesIdleConnectionsNowAndOthersOnReturn() throws Exception {
    ConnectionPool<Integer> pool = pool(2, Duration.ZERO);
    Integer busy = pool.take();
    pool.release(pool.take());
    pool.close();
    assertThat(closed).containsExactly(2);
    pool.release(busy);
    assertThat(closed).containsExactly(2, 1);
    assertFails("closed", pool::take);
  }

  @Test
  void interruptedWaiterFailsAndStaysInterrupted() {
    Thread.currentThread().interrupt();
    assertFails("interrupted", pool(1, Duration.ofMinutes(1))::take);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void waitersAreServedInOrderAndNoNewcomerPasses() throws Exception {
    ConnectionPool<Integer> pool = pool(1, Duration.ofMinutes(1));
    Integer only = pool.take();
    List<Integer> served = new CopyOnWriteArrayList<>();
    for (int i = 0; i < 128; i++) {
      int place = i;
      Thread waiter = new Thread(() -> use(pool, () -> served.add(place)));
      waiter.start();
      while (waiter.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(1);
      }
    }
    pool.release(only);
    use(pool, () -> served.add(128));
    assertThat(served).isEqualTo(IntStream.rangeClosed(0, 128).boxed().toList());
  }

  private static void use(ConnectionPool<Integer> pool, Runnable work) {
    try {
      Integer connection = pool.take();
      work.run();
      pool.release(connection);
    } catch (StoreException e) {
      throw new AssertionError(e);
    }
  }

  private ConnectionPool<Integer> pool(int size, Duration timeout) {
    return new ConnectionPool<>(size, timeout, opened::incrementAndGet, closed::add);
  }

  private static void assertFails(String errorClass, ThrowingCallable call) {
    StoreException error = catchThrowableOfType(StoreException.class, call);
    assertThat(error.errorClass()).isEqualTo(errorClass);
    assertThat(error.mayHaveTakenEffect()).isFalse();
  }
}
