package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.config.Criteria;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.Floor;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.report.Reports;
import dev.storebench.results.report.TerminalSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FloorTest {
  @TempDir Path folder;

  @Test
  void closedLoopsFloorIsWhatServiceTimesLeaveOfTheWorkersTime() {
    RunResult run = run(1, sixteenWorkers(0.012));

    Floor.Closed floor = run.trials().get(0).floor().closed();
    assertThat(floor.perRequestMs()).isCloseTo(4, withinPercentage(0.2));
    assertThat(floor.share()).isCloseTo(0.25, withinPercentage(0.2));
    assertThat(floor.atMost()).isFalse();
    assertThat(TerminalSummary.of(run)).contains("Harness floor: 4", " ms a request at max rate.");
  }

  @Test
  void floorWithinTheRoundingIsAnUpperBound() {
    RunResult run = run(1, sixteenWorkers(0.015_999));

    Floor.Closed floor = run.trials().get(0).floor().closed();
    assertThat(floor.atMost()).isTrue();
    assertThat(floor.perRequestMs()).isBetween(0.001, 0.1);
    assertThat(TerminalSummary.of(run)).contains("Harness floor: up to 0.0");
  }

  @Test
  void closedLoopOfPipelinesHasNoFloor() {
    RunResult run = run(2, sixteenWorkers(0.012));

    assertThat(run.trials().get(0).floor()).isNull();
    assertThat(TerminalSummary.of(run)).contains("Harness floor: not known. See --store noop");
  }

  @Test
  void storeThatTookNoPipelinesKeepsItsFloor() {
    MadeTrial alone = sixteenWorkers(0.012).event(new TrialEvent.Warned("not-pipelined", "Alone."));

    assertThat(run(2, alone).trials().get(0).floor().closed().share())
        .isCloseTo(0.25, withinPercentage(0.2));
  }

  @Test
  void everyReportStatesTheFloor(@TempDir Path out) throws IOException {
    RunResult run =
        run(2, new MadeTrial(1000, 2, (number, at, write) -> Answer.FAST).late(0.000_25));

    Reports.write(run, out);

    String line = "Harness floor: p99 0.25";
    assertThat(TerminalSummary.of(run)).contains(line);
    assertThat(Files.readString(out.resolve("summary.md"))).contains(line, "| Harness floor |");
    assertThat(Files.readString(out.resolve("report.html"))).contains(line, ">Harness floor</th>");
    assertThat(Files.readString(out.resolve("result.json")))
        .containsPattern("\"open\" : \\{\\s+\"p50Ms\" : 0.25");
  }

  /** At 1,000 requests a second, each worker has 16 ms for each of its requests. */
  private static MadeTrial sixteenWorkers(double serviceS) {
    return new MadeTrial(1000, 4, (number, at, write) -> Answer.ok(serviceS)).closedLoop();
  }

  private RunResult run(int pipeline, MadeTrial trial) {
    RunFolder run =
        RunFolder.create(
            folder, MadeTrial.runHeader(Map.of("pipeline", pipeline), Criteria.DEFAULT));
    trial.writeTo(run);
    return Analysis.of(run);
  }
}
