package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scene.nanos;
import static dev.storebench.engine.load.Scripts.HEALTHY;
import static dev.storebench.engine.load.Scripts.REFUSES;
import static dev.storebench.engine.load.Scripts.between;
import static dev.storebench.engine.load.Scripts.frozen;
import static dev.storebench.engine.load.Scripts.hangsUntil;
import static dev.storebench.engine.load.Scripts.servesAtMost;
import static dev.storebench.engine.load.Scripts.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Operation;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts, latency, throughput and warnings in scenes whose right answers are known. */
class MeasuredLoadTest {
  private Scene scene;

  @BeforeEach
  void newScene(@TempDir Path folder) {
    scene = new Scene(folder);
  }

  @Test
  void warmUpCountsNowhere() throws IOException {
    scene.arrivals = Arrivals.EVEN;
    scene.warmupS = 2;
    scene.durationS = 3;
    TrialResult trial = scene.play(between(-2, -1, REFUSES, takes(0.0005)));
    assertThat(trial.whole().requests()).isEqualTo(new Requests(3000, 3000, 0, 0, 0));
    assertThat(trial.whole().throughput()).isEqualTo(1000);
    assertThat(trial.errors()).isEmpty();
    assertThat(warnings(trial)).isEmpty();
  }

  @Test
  void failingFastDoesNotFlatterLatency() throws IOException {
    scene.arrivals = Arrivals.EVEN;
    int[] calls = {0};
    TrialResult trial =
        scene.play(
            (clock, request) ->
                (calls[0]++ % 2 == 0 ? REFUSES : takes(0.01)).serve(clock, request));
    Figures whole = trial.whole();
    assertThat(whole.requests()).isEqualTo(new Requests(10_000, 5000, 5000, 0, 0));
    assertThat(whole.okLatencyMs().p50()).isCloseTo(10, within(0.02));
    assertThat(whole.latencyMs().p99()).isNull();
    assertThat(whole.throughput()).isCloseTo(500, within(1.0));
    assertThat(warnings(trial)).isEmpty();
  }

  @Test
  void overallPercentilesComeFromAllOperationsTogether() throws IOException {
    scene.workload = "{mix: {read: 99.5, update: 0.5}, value: {fields: 1, size: 8}}";
    TrialResult trial =
        scene.play(
            (clock, request) ->
                takes(request.operation().writes() ? 0.1 : 0.001).serve(clock, request));
    assertThat(trial.whole().latencyMs().p99()).isCloseTo(1, within(0.002));
    assertThat(trial.operations().get("update").latencyMs().p50()).isCloseTo(100, within(0.2));
  }

  @ParameterizedTest
  @CsvSource({
    "5000, 10000, 0, false",
    "100, 3000, 2, false",
    "5000, 10000, 0, true",
    "300, 600, 5, true",
    "300, 3000, 5, true",
    "100, 3000, 15, true"
  })
  void overloadedStoreShowsWhatItServes(
      double capacity, double rate, double warmupS, boolean overlaps) throws IOException {
    scene.overlaps = overlaps;
    scene.rate = rate;
    scene.warmupS = warmupS;
    scene.durationS = 5;
    TrialResult trial = scene.play(servesAtMost(capacity));
    // The queue may be a quarter second shorter at the end of the five than at their start.
    assertThat(trial.whole().throughput()).isBetween(capacity * 0.95, capacity * 1.001);
    assertThat(warnings(trial)).contains("rate-not-sustained").doesNotContain("generator-late");
    assertThat(trial.valid()).isTrue();
  }

  @Test
  void storeBehindOnePoolNeverHasMoreCallersThanConnections() throws IOException {
    scene.rate = 10_000.0;
    scene.durationS = 2;
    ScriptedStore.Script full = servesAtMost(5000);
    int[] inside = {0, 0};
    scene.play(
        (clock, request) -> {
          inside[1] = Math.max(inside[1], ++inside[0]);
          full.serve(clock, request);
          return inside[0]-- > 0;
        });
    assertThat(inside[1]).isEqualTo(16);
  }

  @Test
  void callThatNeverReturnsCostsNoConnectionForGood() throws IOException {
    int[] calls = {0};
    TrialResult trial =
        scene.play(
            (clock, request) ->
                (++calls[0] % 300 == 0 ? hangsUntil(1e6) : HEALTHY).serve(clock, request));
    assertThat(trial.whole().requests().unknown()).isEqualTo(calls[0] / 300).isGreaterThan(16);
    assertThat(trial.whole().requests().notSent()).isZero();
  }

  @Test
  void farAwayStoreGetsTheWorkersThatItNeeds() throws IOException {
    scene.overlaps = true;
    scene.warmupS = 1;
    TrialResult trial = scene.play(takes(0.6));
    assertThat(trial.whole().requests().notOk()).isZero();
    assertThat(trial.whole().latencyMs().p99()).isCloseTo(600, within(2.0));
    assertThat(warnings(trial)).isEmpty();
  }

  @Test
  void noLongBurstFollowsAnOutage() throws IOException {
    scene.arrivals = Arrivals.EVEN;
    scene.timeoutS = 0.5;
    scene.maxInFlight = 16;
    int[] burst = {0};
    TrialResult trial =
        scene.play(
            (clock, request) -> {
              burst[0] += clock.nanos() >= nanos(7) && clock.nanos() < nanos(7.1) ? 1 : 0;
              return frozen(2, 7).serve(clock, request);
            });
    // 500 ms of backlog, and the 100 requests that fall due meanwhile.
    assertThat(burst[0]).isBetween(590, 600);
    assertThat(trial.whole().requests().scheduled()).isEqualTo(10_000);
    assertThat(trial.whole().requests().unknown()).isEqualTo(16);
    assertThat(trial.whole().requests().notSent()).isCloseTo(4484, within(2L));
    assertThat(warnings(trial)).contains("in-flight-limit").doesNotContain("generator-late");
  }

  @Test
  void runEndsOnTimeWhenTheStoreNeverAnswersAgain() throws IOException {
    scene.overlaps = true;
    scene.arrivals = Arrivals.EVEN;
    TrialResult trial = scene.play(frozen(2, 1e6));
    assertThat(trial.whole().requests()).isEqualTo(new Requests(10_000, 2000, 0, 1024, 6976));
    assertThat(scene.endedS).isLessThan(11.01);
  }

  @Test
  void closedLoopReportsServiceTime() throws IOException {
    scene.rate = null;
    scene.connections = 4;
    scene.warmupS = 1;
    scene.durationS = 3;
    TrialResult trial = scene.play(takes(0.002));
    assertThat(trial.loop()).isEqualTo(TrialResult.Loop.CLOSED);
    assertThat(trial.whole().requests()).isEqualTo(new Requests(6000, 6000, 0, 0, 0));
    assertThat(trial.whole().throughput()).isEqualTo(2000);
    assertThat(trial.whole().latencyMs().max()).isCloseTo(2, within(0.004));
  }

  @Test
  void closedLoopEndsOnTimeWhenTheStoreHangs() throws IOException {
    scene.rate = null;
    scene.connections = 4;
    scene.durationS = 3;
    TrialResult trial = scene.play(between(1, 1e6, hangsUntil(1e6), HEALTHY));
    assertThat(trial.whole().requests()).isEqualTo(new Requests(4004, 4000, 0, 4, 0));
    assertThat(scene.endedS).isLessThan(3.01);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "0.02, false"})
  void harnessOwnsUpToItsOwnStall(double timeoutS, boolean overlaps) throws IOException {
    scene.timeoutS = timeoutS;
    scene.overlaps = overlaps;
    scene.setUp = (clock, loop) -> clock.stall(nanos(3), nanos(3.5));
    TrialResult trial = scene.play(HEALTHY);
    assertThat(warnings(trial)).containsExactly("generator-late");
    assertThat(trial.valid()).isFalse();
  }

  @Test
  void embeddedStoresOwnWorkIsNotTheHarnesssLateness() throws IOException {
    scene.setUp = (clock, loop) -> clock.stall(nanos(3), nanos(3.5));
    scene.storeHoldsCpu = true;
    TrialResult trial = scene.play(HEALTHY);
    assertThat(warnings(trial)).isEmpty();
    assertThat(trial.whole().latencyMs().p99()).isBetween(380.0, 440.0);
  }

  @Test
  void stopKeepsWhatWasDue() throws IOException {
    scene.overlaps = true;
    scene.arrivals = Arrivals.EVEN;
    scene.setUp =
        (clock, loop) ->
            clock.start(
                "ctrl-c",
                () -> {
                  clock.sleepUntil(nanos(2.4505));
                  loop.stop();
                });
    TrialResult trial = scene.play(takes(0.05));
    assertThat(trial.whole().requests()).isEqualTo(new Requests(2451, 2451, 0, 0, 0));
    assertThat(trial.measuredS()).isCloseTo(2.451, within(0.001));
  }

  @Test
  void insertedKeysAreReadOnlyOnceAcknowledged() throws IOException {
    scene.workload = "ycsb-d";
    scene.durationS = 5;
    Random random = new Random(7);
    Set<String> notYetThere = new HashSet<>();
    TrialResult trial =
        scene.play(
            (clock, request) -> {
              String key = request.key().toString();
              if (request.operation() != Operation.INSERT) {
                return !notYetThere.contains(key) && HEALTHY.serve(clock, request);
              }
              notYetThere.add(key);
              List.of(HEALTHY, takes(0.3), REFUSES).get(random.nextInt(3)).serve(clock, request);
              return notYetThere.remove(key);
            });
    assertThat(trial.operations().get("insert").requests().failed()).isPositive();
    assertThat(trial.operations().get("read").requests().notOk()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"1", "2", "3", "4"})
  void everyDueRequestEndsExactlyOnce(long seed) throws IOException {
    Random random = new Random(seed);
    scene.overlaps = seed % 2 == 0;
    scene.arrivals = Arrivals.EVEN;
    scene.warmupS = 0.5;
    scene.durationS = 4;
    scene.timeoutS = 0.1;
    scene.maxInFlight = 1 + random.nextInt(100);
    List<ScriptedStore.Script> ways =
        new ArrayList<>(List.of(HEALTHY, REFUSES, takes(0.0999), takes(0.1005), takes(0.25)));
    ways.add(
        (clock, request) -> {
          throw new IllegalStateException("a bug in the adapter");
        });
    TrialResult trial =
        scene.play((clock, request) -> ways.get(random.nextInt(ways.size())).serve(clock, request));
    assertThat(trial.whole().requests().scheduled()).isEqualTo(4000);
    assertThat(trial.errors().stream().mapToLong(error -> error.count()).sum())
        .isEqualTo(trial.whole().requests().notOk());
  }

  @Test
  void workerThatCrashesEndsTheTrial() {
    assertThatThrownBy(
            () ->
                scene.play(
                    (clock, request) -> {
                      throw new NoClassDefFoundError("driver/Missing");
                    }))
        .hasMessageContaining("driver/Missing");
  }

  static List<String> warnings(TrialResult trial) {
    return trial.warnings().stream().map(TrialResult.Warning::code).toList();
  }
}
