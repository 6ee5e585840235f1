package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.storebench.config.Criteria;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.analysis.Join;
import dev.storebench.results.compare.Regressions;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialEvent.Audited;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelsTest {
  @TempDir Path folder;

  private static MadeTrial made(String store, String model, double millis) {
    return new MadeTrial(20, 1, (n, at, write) -> MadeTrial.Answer.ok(millis / 1000))
        .times(100)
        .store(store)
        .model(model)
        .event(new TrialEvent.Described("1", "1", "sync", 1, null, "It syncs.", List.of()));
  }

  /** Three trials of two models on one store, of which "copies" takes 1 ms. */
  private RunResult run(String name, double joinsMs) {
    RunFolder run = MadeTrial.newRun(folder.resolve(name));
    for (int trial = 1; trial <= 3; trial++) {
      made("pg", "joins", joinsMs + trial / 100.0).trial(trial).writeTo(run);
      made("pg", "copies", 1 + trial / 100.0).trial(trial).writeTo(run);
    }
    run.end(Status.COMPLETE);
    return Analysis.of(run);
  }

  private static String terminal(RunResult run) {
    return TerminalSummary.of(run).replaceAll("\\s+", " ");
  }

  @Test
  void modelsOfOneStoreAreRivalsInEveryFile() throws IOException {
    RunResult run = run("a", 4);
    Reports.write(run, folder);

    assertThat(run.groups())
        .extracting(Group::model, Group::trials)
        .containsExactly(tuple("copies", 3), tuple("joins", 3));
    assertThat(run.trials().get(0).folder()).isEqualTo("trials/001-pg-joins");
    assertThat(terminal(run))
        .contains("pg / copies has the lowest p99: 0.254 times that of pg / joins", "Store / model")
        .containsOnlyOnce("pg: It syncs.");
    assertThat(Files.readString(folder.resolve("summary.csv"))).contains("pg,joins,mixed,2000,3");
    assertThat(Files.readString(folder.resolve("timeline.csv"))).contains("pg,copies,mixed,2000,1");
    assertThat(Files.readString(folder.resolve("junit.xml"))).contains("classname=\"pg / joins\"");
    assertThat(Files.readString(folder.resolve("report.html")))
        .contains("store-0 shape-0\">pg / copies", "store-1 shape-1\">pg / joins")
        .containsOnlyOnce("<dt>Driver</dt>");
  }

  @Test
  void gateHoldsEachModelAgainstItself() {
    Gate gate =
        new Regressions(new Baseline(Reference.of(run("a", 4), "a"), 0.05))
            .of(Reference.of(run("b", 8), "b"));

    assertThat(gate.checks())
        .filteredOn(Gate.Check::regressed)
        .extracting(Gate.Check::model, Gate.Check::figure)
        .containsExactly(tuple("joins", "p99"), tuple("joins", "p50"));
  }

  @Test
  void joinedRunsOfOtherModelsKeepTheStoresName() {
    Map<String, RunResult> runs = new LinkedHashMap<>();
    for (String model : List.of("copies", "joins")) {
      RunFolder run =
          RunFolder.create(
              folder.resolve(model),
              MadeTrial.runHeader(Map.of("model", List.of(model)), Criteria.DEFAULT));
      made("pg", model, 1).writeTo(run);
      runs.put(model, Analysis.of(run));
    }

    assertThat(Join.of(runs).groups())
        .extracting(group -> group.pair().label())
        .containsExactly("pg / copies", "pg / joins");
  }

  @Test
  void eachOperationIsShownByPairFromBeforeTheFault() {
    RunFolder run = MadeTrial.newRun(folder);
    new MadeTrial(
            20,
            2,
            (n, at, write) ->
                at >= 1 ? MadeTrial.Answer.REFUSED : MadeTrial.Answer.ok(write ? 0.002 : 0.001))
        .times(400)
        .writeEvery(4)
        .model("set")
        .fault(1)
        .event(new TrialEvent.AnswersChecked(40, 30, 3))
        .writeTo(run);
    RunResult result = Analysis.of(run);

    assertThat(terminal(result))
        .contains(
            "store / set 1 ms 1 ms 6,000 2 ms 2 ms 2,000",
            "the same 40 answers (30 not empty) as 2 other pairs");
    // An operation that the user calls "read" may be anything, and none came back empty.
    assertThat(result.trials().get(0).whole().hitRatio()).isNull();
    assertThat(result.trials().get(0).operations().get("update").hitRatio()).isNull();
  }

  @Test
  void sizesStandInTheTableAtTheTop() {
    assertThat(terminal(SampleTrial.run(new SampleTrial("pg", 1).model("set").heldBackBy(null))))
        .contains("pg / set 4 ms 2,000/s met 150 MiB 1.5 KiB");
  }

  @Test
  void gateSaysNotMeasuredWhereNoTrialWasSound() {
    Reference before = Reference.of(SampleRuns.of(List.of(SampleRuns.repeats("pg", 1, 1, 1))), "a");
    Reference after =
        Reference.of(SampleTrial.run(new SampleTrial("pg", 1).invalid("It was late.")), "b");

    assertThat(
            TerminalSummary.of(new Regressions(new Baseline(before, 0.05)).of(after))
                .replaceAll(" +", " "))
        .contains("pg p99 4 ms not measured")
        .doesNotContain("not met");
  }

  @Test
  void manyPairsAreCountedRatherThanListed() {
    List<SampleTrial> trials = new ArrayList<>();
    for (String store : SampleRuns.STORES.subList(0, 4)) {
      for (String model : List.of("a", "b", "c")) {
        long lost = trials.isEmpty() ? 1 : 0;
        trials.add(
            new SampleTrial(store, 1)
                .model(model)
                .audited(
                    new Audited("items", Audited.Kind.RETURNED, 9, false, lost, 0L, 0L, 0, null)));
      }
    }

    assertThat(terminal(SampleTrial.run(trials.toArray(SampleTrial[]::new))))
        .containsSubsequence(
            "cassandra / a, with no fault: 1 of 9 items was lost.",
            "The other 11 pairs: all items",
            "12 of the 12 pairs met the SLO.");
  }

  @Test
  void spacePerRecordIsNotPassedOffAsComparableWhereLoadsDiffer() {
    RunFolder run = MadeTrial.newRun(folder);
    made("pg", "a", 1).event(new TrialEvent.Loaded(1000, 1, 1)).writeTo(run);
    made("pg", "b", 1).event(new TrialEvent.Loaded(1000, 1, 1)).writeTo(run);
    assertThat(terminal(Analysis.of(run))).doesNotContain("load different numbers");

    made("pg", "c", 1).event(new TrialEvent.Loaded(1500, 1, 1)).writeTo(run);
    assertThat(terminal(Analysis.of(run))).contains("load different numbers");
  }
}
