package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.StoreException;
import java.util.Collections;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** Counters. */
abstract class CounterContract extends Part {
  @Override
  Layout layout() {
    return served(Operation.Family.COUNTERS);
  }

  @Test
  void counterStartsAtZeroAndAddsUpExactly() throws Exception {
    assertThat(total("user1")).isZero();
    store.increment(requests.increment("user1", 1));
    assertThat(total("user1")).isEqualTo(1);
    store.increment(requests.increment("user1", 1L << 60));
    reopen(namespace());
    assertThat(total("user1")).isEqualTo((1L << 60) + 1);
    assertThat(total("user10")).isZero();
  }

  @Test
  void concurrentIncrementsOfNewCountersAllCount() throws Exception {
    Callable<Boolean> raiser =
        () -> {
          for (int i = 0; i < 100; i++) {
            store.increment(requests.increment("user" + i / 10, 3));
          }
          return true;
        };
    together(Collections.nCopies(4, raiser));
    for (int counter = 0; counter < 10; counter++) {
      assertThat(total("user" + counter)).isEqualTo(4 * 10 * 3);
    }
  }

  @Test
  void countersAreApartFromRecords() throws Exception {
    store.insert(requests.insert("user1", "a", "b", "c"));
    store.increment(requests.increment("user1", 7));
    assertThat(read("user1")).containsExactly(found("user1", "a", "b", "c"));
    store.delete(requests.delete("user1"));
    assertThat(total("user1")).isEqualTo(7);
  }

  @Test
  void removeTakesTheCountersUnderAnyLayout() throws Exception {
    store.increment(requests.increment("user1", 7));
    removeUnderAnotherLayout();
    assertThat(total("user1")).isZero();
  }

  private long total(String key) throws StoreException {
    return store.total(requests.total(key));
  }
}
