package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scripts.REFUSES;
import static dev.storebench.engine.load.Scripts.between;
import static dev.storebench.engine.load.Scripts.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.results.model.Floor;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The harness's own floor, in scenes where a stall of known length is all that it costs. */
class MeasuredFloorTest {
  private Scene scene;

  @BeforeEach
  void newScene(@TempDir Path folder) {
    scene = new Scene(folder);
    scene.arrivals = Arrivals.EVEN;
    scene.durationS = 2;
  }

  @Test
  void waitingForASlowStoreMakesNoFloor() throws IOException {
    scene.connections = 2;

    TrialResult trial = scene.play(between(1, 1.1, takes(0.1), takes(0.0005)));

    assertThat(trial.whole().latencyMs().p99()).isGreaterThan(50);
    assertThat(trial.floor()).isNull();
  }

  @Test
  void waitsTooShortForATickMakeNoFloorEither() throws IOException {
    scene.arrivals = Arrivals.POISSON;
    scene.connections = 1;
    scene.rate = 200.0;
    scene.durationS = 20;

    TrialResult trial = scene.play(takes(0.0005));

    // A tenth of the requests wait for the one before them, and under a hundredth for two.
    assertThat(trial.whole().latencyMs().p99()).isGreaterThan(0.9);
    assertThat(trial.floor()).isNull();
  }

  @Test
  void floorIsTheLatencyOfAStoreThatAnswersAtOnce() throws IOException {
    stall(1, 1.1);

    TrialResult instant = scene.play(takes(0));
    TrialResult slow = scene.play(takes(0.000_01));

    // Of 2,000 requests, the 21st latest fell due 20 ms into the stall.
    assertThat(instant.whole().latencyMs().p99()).isCloseTo(80, within(1.1));
    assertThat(slow.floor().open().p99Ms())
        .isCloseTo(instant.whole().latencyMs().p99(), within(0.1));
    assertThat(slow.floor().open().p50Ms()).isNull();
  }

  @Test
  void withFaultsTheFloorIsTheBaselines() throws IOException {
    scene.faultS = 1.0;
    stall(1.5, 1.6);

    assertThat(scene.play(takes(0.0005)).floor()).isNull();

    stall(0.5, 0.6);

    // The baseline has 1,000 requests, and the 11th latest fell due 10 ms into the stall.
    assertThat(scene.play(takes(0.000_01)).floor().open().p99Ms()).isCloseTo(90, within(1.1));
  }

  @Test
  void closedLoopWithNoTimeOutsideTheStoreGivesABound() throws IOException {
    scene.rate = null;
    scene.connections = 2;

    Floor.Closed floor = scene.play(takes(0.001)).floor().closed();

    assertThat(floor.atMost()).isTrue();
    assertThat(floor.share()).isBetween(0.0, 0.002);
  }

  @Test
  void timeSpentInFailuresDoesNotPassForTheHarnesss() throws IOException {
    scene.rate = null;
    scene.connections = 1;

    assertThat(scene.play(between(1, 1.05, REFUSES, takes(0.001))).floor()).isNull();
  }

  private void stall(double fromS, double toS) {
    scene.setUp = (clock, loop) -> clock.stall(Scene.nanos(fromS), Scene.nanos(toS));
  }
}
