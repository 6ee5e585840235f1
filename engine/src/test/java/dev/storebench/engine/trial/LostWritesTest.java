package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.Secrets;
import dev.storebench.engine.data.MapStore;
import dev.storebench.engine.data.Sweep;
import dev.storebench.engine.load.Arrivals;
import dev.storebench.engine.load.Pace;
import dev.storebench.engine.load.VirtualClock;
import dev.storebench.engine.load.Workloads;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialEvent.LoadedVerified;
import dev.storebench.results.raw.TrialEvent.ProbeVerified;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The probe writes 100 times a second for 10 s, after a warm-up of 1 s. */
class LostWritesTest {
  private static final long SECOND = 1_000_000_000L;

  private final VirtualClock clock = new VirtualClock(-SECOND - 1);

  @Test
  void soundStoreLosesNothing() throws StoreException {
    assertThat(verify(new MapStore()))
        .containsExactly(
            new ProbeVerified(100, 1000, 0L, null, null, 0), new LoadedVerified(500, 0L));
  }

  @Test
  void sevenDroppedWritesAreSevenLost() throws StoreException {
    MapStore store =
        new MapStore() {
          @Override
          public void insert(Request request) throws StoreException {
            if (!between(3.0, 3.07)) {
              super.insert(request);
            }
          }
        };
    assertThat(verify(store))
        .contains(new ProbeVerified(100, 1000, 7L, 3 * SECOND, 3_060_000_000L, 0));
  }

  @Test
  void restartingEmptyLosesAllEarlierWrites() throws StoreException {
    MapStore store =
        new MapStore() {
          @Override
          public void insert(Request request) throws StoreException {
            if (between(4.0, 4.01)) {
              keys.clear();
            }
            super.insert(request);
          }
        };
    assertThat(verify(store))
        .containsExactly(
            new ProbeVerified(100, 1000, 400L, 0L, 3_990_000_000L, 0),
            new LoadedVerified(500, 500L));
  }

  @Test
  void onlyAcknowledgedWritesCanBeLost() throws StoreException {
    MapStore store =
        new MapStore() {
          @Override
          public void insert(Request request) throws StoreException {
            if (between(1, 2)) {
              throw StoreException.unknown("timeout", "timed out", null);
            }
            if (between(2, 2.03) || !between(2, 3)) {
              super.insert(request);
            }
            if (between(2, 3)) {
              throw StoreException.failed("refused", "refused", null);
            }
          }
        };
    assertThat(verify(store)).contains(new ProbeVerified(100, 800, 0L, null, null, 3));
  }

  @Test
  void lateAcknowledgementCountsAsOne() throws StoreException {
    MapStore store =
        new MapStore() {
          @Override
          public void insert(Request request) throws StoreException {
            if (between(5, 5.01)) {
              clock.sleepUntil(8 * SECOND);
            } else {
              super.insert(request);
            }
          }
        };
    assertThat(verify(store)).contains(new ProbeVerified(100, 1000, 1L, 5 * SECOND, 5 * SECOND, 0));
  }

  @Test
  void unfinishedReadBackIsNotZeroLost() throws StoreException {
    MapStore store =
        new MapStore() {
          @Override
          public void read(Request request, Reply reply) throws StoreException {
            throw StoreException.failed("refused", "connection refused", null);
          }
        };
    assertThat(verify(store))
        .contains(new ProbeVerified(100, 1000, null, null, null, 0), new LoadedVerified(500, null));
  }

  private boolean between(double fromS, double toS) {
    return clock.nanos() >= Math.round(fromS * SECOND) && clock.nanos() < Math.round(toS * SECOND);
  }

  private List<TrialEvent> verify(MapStore store) throws StoreException {
    Workload workload = Workloads.of("ycsb-a");
    Duration timeout = Duration.ofMillis(100);
    Duration warmup = Duration.ofSeconds(1);
    TrialSpec spec =
        new TrialSpec(
            new Target(StoreSettings.of("map"), "", "test", workload.layout(), 4, timeout),
            Hosting.STARTED,
            null,
            false,
            workload,
            500,
            1,
            1,
            new Pace(2000.0, Arrivals.POISSON, 4, 4, warmup, Duration.ofSeconds(10), timeout, 1),
            SECOND,
            "",
            new Secrets(List.of(), List.of()));
    DataSet data = new DataSet(workload, 500, 1);
    Sweep sweep = new Sweep(4, () -> false);
    Request record = new Request(workload.layout());
    for (int number = 0; number < 500; number++) {
      data.fill(number, record);
      store.load(List.of(record));
    }
    Probe probe = new Probe(spec, data);
    try (clock) {
      CompletableFuture<Void> written = probe.start(clock, store, new CompletableFuture<>());
      clock.sleepUntil(11 * SECOND);
      assertThat(written).isCompleted();
    }
    List<TrialEvent> events = new ArrayList<>();
    new ReadBack(
            store,
            spec,
            data,
            sweep,
            news -> {
              if (news instanceof News.Happened happened) {
                events.add(happened.event());
              }
            })
        .verify(probe);
    return events;
  }
}
