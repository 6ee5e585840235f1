package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scripts.HEALTHY;
import static dev.storebench.engine.load.Scripts.REFUSES;
import static dev.storebench.engine.load.Scripts.between;
import static dev.storebench.engine.load.Scripts.hangsUntil;
import static dev.storebench.engine.load.Scripts.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.ScriptedStore.Script;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Requests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that are sent together, in scenes whose right answers are known. */
class PipelineTest {
  private final List<Integer> sizes = new ArrayList<>();
  private Scene scene;

  @BeforeEach
  void newScene(@TempDir Path folder) {
    scene = new Scene(folder);
    scene.arrivals = Arrivals.EVEN;
    scene.connections = 1;
    scene.pipeline = 10;
    scene.durationS = 4;
  }

  @Test
  void eachRequestOfAClosedLoopEndsWithItsOwnAnswer() throws IOException {
    scene.rate = null;
    Figures whole = scene.play(afterTrip(takes(0.010), takes(0.001))).whole();

    // Answers come 11 to 20 ms after the ten are sent.
    assertThat(whole.requests()).isEqualTo(new Requests(2000, 2000, 0, 0, 0));
    assertThat(whole.latencyMs().p50()).isCloseTo(15, within(0.02));
    assertThat(whole.latencyMs().max()).isCloseTo(20, within(0.02));
    assertThat(sizes).containsOnly(10);
  }

  @Test
  void requestsOfAnOpenLoopCountFromTheirOwnDueTimes() throws IOException {
    scene.warmupS = 1;
    Figures whole = scene.play(afterTrip(takes(0.010), takes(0))).whole();

    // One at a time, it would serve 100 a second. Ten fall due in each trip, and wait 0 to 9 ms.
    assertThat(whole.requests()).isEqualTo(new Requests(4000, 4000, 0, 0, 0));
    assertThat(whole.latencyMs().p50()).isCloseTo(14, within(0.02));
    assertThat(whole.latencyMs().max()).isCloseTo(19, within(0.02));
    assertThat(whole.serviceTimeMs().max()).isCloseTo(10, within(0.02));
  }

  @Test
  void noRequestWaitsForOthersToFallDue() throws IOException {
    Figures whole = scene.play(afterTrip(takes(0.0005), takes(0))).whole();

    assertThat(whole.latencyMs().max()).isCloseTo(0.5, within(0.01));
    assertThat(sizes).containsOnly(1);
  }

  @Test
  void oneRefusalFailsOneRequest() throws IOException {
    scene.rate = null;
    int[] calls = {0};
    Script each =
        (clock, request) -> (calls[0]++ % 10 == 3 ? REFUSES : takes(0)).serve(clock, request);
    Requests requests = scene.play(afterTrip(takes(0.009_99), each)).whole().requests();

    assertThat(requests).isEqualTo(new Requests(4000, 3600, 400, 0, 0));
  }

  @Test
  void errorOfAWholePipelineFailsAllItsRequests() throws IOException {
    scene.rate = null;
    scene.durationS = 0.1;
    Requests requests = scene.play(afterTrip(REFUSES, HEALTHY)).whole().requests();

    assertThat(requests).isEqualTo(new Requests(100_000, 0, 100_000, 0, 0));
  }

  @Test
  void driverThatHangsAmidAPipelineKeepsTheEarlierAnswersAndTheRunEndsOnTime() throws IOException {
    scene.rate = null;
    int[] calls = {0};
    Script each =
        (clock, request) -> (calls[0]++ < 13 ? HEALTHY : hangsUntil(1000)).serve(clock, request);
    Requests requests = scene.play(afterTrip(takes(0), each)).whole().requests();

    assertThat(requests).isEqualTo(new Requests(20, 13, 0, 7, 0));
    assertThat(scene.endedS).isLessThan(4.01);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void freezeLosesNoRequestAndKeepsWithinMaxInFlight(boolean overlaps) throws IOException {
    scene.overlaps = overlaps;
    scene.maxInFlight = 40;
    Script trip = between(1, 3.5, hangsUntil(3.5), takes(0.0005));
    Requests requests = scene.play(afterTrip(trip, takes(0))).whole().requests();

    // Those due from 1 s to 2.5 s cannot be answered in time, nor any that were sent in the freeze.
    assertThat(requests.scheduled()).isEqualTo(4000);
    assertThat(requests.unknown()).isBetween(1L, 40L);
    assertThat(requests.unknown() + requests.notSent()).isBetween(1499L, 1541L);
  }

  @Test
  void workloadWithAScanIsSentOneAtATime() throws IOException {
    scene.rate = null;
    scene.workload = "{mix: {read: 1, scan: 1}, value: {fields: 1, size: 8}}";
    Requests requests = scene.play(afterTrip(takes(1), HEALTHY)).whole().requests();

    assertThat(requests).isEqualTo(new Requests(4000, 4000, 0, 0, 0));
    assertThat(sizes).isEmpty();
  }

  private Script afterTrip(Script trip, Script each) {
    return new Script() {
      @Override
      public void begin(Clock clock, int size) throws StoreException {
        sizes.add(size);
        trip.serve(clock, null);
      }

      @Override
      public boolean serve(Clock clock, Request request) throws StoreException {
        return each.serve(clock, request);
      }
    };
  }
}
