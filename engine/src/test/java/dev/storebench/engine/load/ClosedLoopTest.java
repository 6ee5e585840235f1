package dev.storebench.engine.load;

import static dev.storebench.engine.load.Scene.nanos;
import static dev.storebench.engine.load.Scripts.between;
import static dev.storebench.engine.load.Scripts.hangsUntil;
import static dev.storebench.engine.load.Scripts.takes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A closed loop whose requests are made in blocks, and share their readings of the clock. */
class ClosedLoopTest {
  private Scene scene;

  @BeforeEach
  void newScene(@TempDir Path folder) {
    scene = new Scene(folder);
    scene.rate = null;
    scene.connections = 1;
    scene.durationS = 5;
  }

  @Test
  void sendsEachRequestOnceAndInOrder() throws IOException {
    scene.workload = "{mix: {read: 1}, keys: {distribution: sequential, order: ordered}}";
    scene.durationS = 0.5;
    List<String> keys = new ArrayList<>();

    TrialResult trial =
        scene.play(
            (clock, request) -> {
              keys.add(request.key().toString());
              clock.sleepUntil(clock.nanos() + nanos(0.001));
              return true;
            });

    assertThat(keys).isEqualTo(IntStream.range(0, 500).mapToObj(i -> "user" + i).toList());
    assertThat(trial.whole().requests().ok()).isEqualTo(500);
    assertThat(trial.whole().latencyMs().max()).isCloseTo(1, within(0.002));
  }

  @Test
  void workerThatLosesItsCoreAfterReadingTheClockLeavesTheRecordWhole() throws IOException {
    // The end of request 1,003, in the middle of a block.
    scene.setUp = (clock, loop) -> clock.holdWorkerThatReads(nanos(1.003), nanos(3.503));

    TrialResult trial = scene.play(takes(0.001));

    // That request and the next are overdue. The other 2.5 s have one request a millisecond.
    assertThat(trial.whole().requests().unknown()).isEqualTo(2);
    assertThat(trial.whole().requests().ok()).isEqualTo(2498);
  }

  @Test
  void requestAfterAnOverdueOneIsNotFiledInAnIntervalThatIsWritten() throws IOException {
    scene.setUp = (clock, loop) -> clock.holdWorkerThatReads(nanos(1.999), nanos(2.004));

    TrialResult trial = scene.play(between(0.5, 0.501, hangsUntil(1.999), takes(0.005)));

    // One every 5 ms: 100 before the hang, and 600 from 2.004 s on.
    assertThat(trial.whole().requests().unknown()).isEqualTo(1);
    assertThat(trial.whole().requests().ok()).isEqualTo(700);
  }
}
