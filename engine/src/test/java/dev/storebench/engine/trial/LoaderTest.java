package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.Workloads;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Workload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoaderTest {
  private static final Workload WORKLOAD = Workloads.of("ycsb-a");

  private final AtomicLong reported = new AtomicLong();
  private final Sweep sweep = new Sweep(4, () -> false, reported::set);

  @ParameterizedTest
  @ValueSource(ints = {1, 1000, 1003, 12_345})
  void everyRecordIsLoaded(int records) throws StoreException {
    MapStore store = new MapStore();
    assertThat(new Loader(store, WORKLOAD, new DataSet(WORKLOAD, records, 1)).load(sweep)).isTrue();
    assertThat(store.keys).hasSize(records);
    assertThat(reported).hasValue(records);
  }

  @Test
  void failedBatchIsSentAgain() throws StoreException {
    AtomicInteger batches = new AtomicInteger();
    MapStore store =
        new MapStore() {
          @Override
          public void load(List<Request> batch) throws StoreException {
            if (batches.incrementAndGet() % 3 == 0) {
              throw StoreException.unknown("timeout", "timed out", null);
            }
            super.load(batch);
          }
        };
    new Loader(store, WORKLOAD, new DataSet(WORKLOAD, 10_003, 1)).load(sweep);
    assertThat(store.keys).hasSize(10_003);
  }

  @Test
  void stoppedLoadSaysSo() throws StoreException {
    MapStore store = new MapStore();
    Sweep stopping = new Sweep(1, () -> !store.keys.isEmpty(), done -> {});
    assertThat(new Loader(store, WORKLOAD, new DataSet(WORKLOAD, 5000, 1)).load(stopping))
        .isFalse();
    assertThat(store.keys).hasSize(1000);
  }

  @Test
  void sweepGivesUpOnAStoreThatHangs() {
    Semaphore never = new Semaphore(0);
    Sweep.Step hangs =
        number -> {
          never.acquireUninterruptibly();
          return 1;
        };
    assertThatThrownBy(() -> sweep.run(4, Duration.ofMillis(50), () -> hangs))
        .hasMessageContaining("no answer");
    never.release(4);
  }
}
