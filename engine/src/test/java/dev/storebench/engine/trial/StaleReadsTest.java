package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.MapStore;
import dev.storebench.engine.load.VirtualClock;
import dev.storebench.results.raw.TrialEvent.StaleCounted;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The probe rewrites each record every 0.8 s, and reads 40 times a second for a minute. */
class StaleReadsTest {
  private static final long SECOND = 1_000_000_000L;

  private final VirtualClock clock = new VirtualClock(-SECOND - 1);

  /** Keeps every value with the time when it took effect. */
  private class Registers extends MapStore {
    private final Map<String, TreeMap<Long, byte[]>> histories = new HashMap<>();

    /** Reads that returned a lower version than their record had once held. */
    int backwards;

    @Override
    public void upsert(Request request) throws StoreException {
      apply(request.key().toString(), request.value(0).toArray());
    }

    @Override
    public void read(Request request, Reply reply) throws StoreException {
      replyAsOf(clock.nanos(), request, reply);
    }

    void apply(String key, byte[] value) {
      history(key).put(clock.nanos(), value);
    }

    void replyAsOf(long nanos, Request request, Reply reply) {
      TreeMap<Long, byte[]> history = history(request.key().toString());
      Map.Entry<Long, byte[]> held = history.floorEntry(nanos);
      if (held != null) {
        reply.record(request.key());
        reply.field(0, held.getValue());
        if (history.values().stream()
            .anyMatch(other -> Arrays.compareUnsigned(other, held.getValue()) > 0)) {
          backwards++;
        }
      }
    }

    private TreeMap<Long, byte[]> history(String key) {
      return histories.computeIfAbsent(key, unused -> new TreeMap<>());
    }
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, 20);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void linearizableStoreIsNeverStaleHoweverItDelaysAndFails(int seed) {
    Random random = new Random(seed);
    Registers store =
        new Registers() {
          @Override
          public void upsert(Request request) throws StoreException {
            String key = request.key().toString();
            byte[] value = request.value(0).toArray();
            int fate = random.nextInt(10);
            if (fate == 0) {
              throw StoreException.failed("refused", "refused", null);
            }
            if (fate <= 2) {
              long landsNanos = clock.nanos() + random.nextLong(fate == 1 ? 5 * SECOND : SECOND);
              clock.start(
                  "late",
                  () -> {
                    clock.sleepUntil(landsNanos);
                    apply(key, value);
                  });
              throw StoreException.unknown("timeout", "timed out", null);
            }
            dawdle(random);
            apply(key, value);
            dawdle(random);
          }

          @Override
          public void read(Request request, Reply reply) throws StoreException {
            dawdle(random);
            super.read(request, reply);
            dawdle(random);
          }
        };
    StaleCounted counted = probe(store);
    assertThat(store.backwards).isPositive();
    assertThat(counted.reads()).isGreaterThan(1000);
    assertThat(counted.stale()).isZero();
    assertThat(counted.maxAgeNanos()).isNull();
  }

  @ParameterizedTest
  @CsvSource({"80, 0.1", "400, 0.5", "2000, 1"})
  void copyThatLagsIsStaleForThatShareOfTheTimeAndByThatAge(long lagMillis, double share) {
    long lagNanos = lagMillis * 1_000_000;
    StaleCounted counted =
        probe(
            new Registers() {
              @Override
              public void read(Request request, Reply reply) {
                replyAsOf(clock.nanos() - lagNanos, request, reply);
              }
            });
    assertThat(counted.rewriteNanos()).isEqualTo(800_000_000);
    assertThat(counted.reads()).isEqualTo(2400);
    assertThat(counted.stale() / 2400.0).isCloseTo(share, within(0.03));
    assertThat(counted.maxAgeNanos()).isBetween(lagNanos - 10_000_000, lagNanos);
  }

  @Test
  void copyThatIsCutOffGrowsStaleUntilItIsBack() {
    StaleCounted counted =
        probe(
            new Registers() {
              @Override
              public void read(Request request, Reply reply) {
                replyAsOf(between(10, 30) ? 10 * SECOND : clock.nanos(), request, reply);
              }
            });
    // A record is rewritten 0.4 s after the cut, on average.
    assertThat(counted.stale()).isCloseTo(40 * 20 - 16, within(10L));
    assertThat(counted.maxAgeNanos() / 1e9).isBetween(19.5, 20.0);
    assertThat(counted.firstNanos() / 1e9).isBetween(10.0, 10.8);
    assertThat(counted.lastNanos() / 1e9).isBetween(29.9, 30.0);
  }

  @Test
  void oldLeaderIsStaleThoughItsLastWritesWereNeverAcknowledged() {
    StaleCounted counted =
        probe(
            new Registers() {
              @Override
              public void upsert(Request request) throws StoreException {
                super.upsert(request);
                if (between(10, 20)) {
                  throw StoreException.unknown("timeout", "no replica answered", null);
                }
              }

              @Override
              public void read(Request request, Reply reply) {
                replyAsOf(Math.min(clock.nanos(), 20 * SECOND - 1), request, reply);
              }
            });
    assertThat(counted.firstNanos() / 1e9).isBetween(20.0, 21.0);
    assertThat(counted.stale()).isBetween(40L * 38, 40L * 40);
  }

  @Test
  void readsGoOnAndTheProbeEndsWhileWritesHangForGood() {
    StaleCounted counted =
        probe(
            new Registers() {
              @Override
              public void upsert(Request request) {
                clock.sleepUntil(Long.MAX_VALUE);
              }
            });
    assertThat(counted).isEqualTo(new StaleCounted(800_000_000, 0, 2400, 0, null, null, null));
    assertThat(clock.nanos()).isLessThan(61 * SECOND);
  }

  @Test
  void readThatFailsIsNeitherFreshNorStale() {
    StaleCounted counted =
        probe(
            new Registers() {
              @Override
              public void read(Request request, Reply reply) throws StoreException {
                if (between(10, 20)) {
                  throw StoreException.failed("refused", "refused", null);
                }
                super.read(request, reply);
              }
            });
    assertThat(counted).isEqualTo(new StaleCounted(800_000_000, 1220, 2000, 0, null, null, null));
  }

  /** Mostly a few milliseconds, and now and then longer than a record's rewriting takes. */
  private void dawdle(Random random) {
    long mostNanos = random.nextInt(30) == 0 ? 2 * SECOND : SECOND / 50;
    clock.sleepUntil(clock.nanos() + 1 + random.nextLong(mostNanos));
  }

  private boolean between(int fromS, int toS) {
    return clock.nanos() >= fromS * SECOND && clock.nanos() < toS * SECOND;
  }

  /** The workload has no records, and values too small to hold a version. */
  private StaleCounted probe(Registers store) {
    TrialSpec spec = Specs.of("{mix: {append: 1}, value: {fields: 1, size: 1}}", 10, 100, 60);
    try (clock) {
      StaleProbe probe = new StaleProbe(spec, clock, store);
      probe.start(() -> false);
      clock.sleepUntil(60 * SECOND);
      return probe.finish();
    }
  }
}
