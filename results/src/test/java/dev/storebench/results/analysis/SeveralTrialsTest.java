package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.config.Criteria;
import dev.storebench.results.compare.Regressions;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Comparison;
import dev.storebench.results.model.Contrast.Verdict;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.report.TerminalSummary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class SeveralTrialsTest extends Scenes {
  @Test
  void groupGivesEveryTrialsRecoveryAndLossAndLeavesOutTheUnsound() {
    RunResult run =
        run(
            "slo: 20ms",
            struck(2, 3, 0L),
            struck(1, 2, 7L),
            struck(3, 9, null),
            struck(4, 2, 0L).killedAt(2));

    Group group = run.groups().get(0);

    assertThat(List.of(group.trials(), group.unsound(), group.sloMet())).containsExactly(3, 1, 3);
    assertThat(group.recoveryS().values()).containsExactly(1.0, 2.0, null);
    assertThat(group.recoveryS().median()).isEqualTo(2);
    assertThat(group.lost().values()).containsExactly(7.0, 0.0, null);
    assertThat(group.p99Ms().median()).isCloseTo(1, within(0.002));
  }

  @Test
  void timeToRejoinIsMarkedInTheGateAndInTheRequirement() {
    RunResult before = run("", new MadeTrial(100, 40, down(5, 7)).fault(5).healed(20));
    RunResult after =
        run(
            "require: {recovery: 5s}",
            new MadeTrial(100, 40, down(5, 7, 28, 30)).fault(5).healed(20));
    Gate gate =
        new Regressions(new Baseline(Reference.of(before, "old"), 0.1))
            .of(Reference.of(after, "new"));

    assertThat(TerminalSummary.of(gate).replaceAll("\\s+", " "))
        .contains("recovery 2 s 10 s (to rejoin in 1)", "To rejoin means");
    assertThat(after.trials().get(0).requirements().get(0).message())
        .isEqualTo("Recovery took 10 s (to rejoin); at most 5 s is required.");
  }

  @Test
  void partThatWasNotVerifiedHidesNoLossThatAnotherFound() {
    RunResult run =
        run(
            "require: {lost: 100}",
            struck(1, 2, 7L).event(new TrialEvent.LoadedVerified(10, null)),
            struck(2, 2, 0L).event(new TrialEvent.LoadedVerified(10, null)));

    assertThat(run.groups().get(0).lost().values()).containsExactly(7.0, null);
    assertThat(run.trials()).noneMatch(TrialResult::meetsRequirements);
  }

  @Test
  void twinIsNotBeatenAndStoreThatTakesTwiceAsLongIs() {
    Random random = new Random(4);
    List<MadeTrial> trials = new ArrayList<>();
    for (int trial = 1; trial <= 5; trial++) {
      for (String store : List.of("a", "a-twin", "slow")) {
        double usualS =
            (store.equals("slow") ? 0.002 : 0.001) * Math.exp(0.1 * random.nextGaussian());
        trials.add(
            new MadeTrial(
                    1000,
                    1,
                    (number, at, write) -> MadeTrial.Answer.ok(usualS * (1 + random.nextDouble())))
                .store(store)
                .trial(trial));
      }
    }

    List<Comparison> p99 = run("", trials.toArray(MadeTrial[]::new)).comparisons().subList(0, 3);

    assertThat(p99)
        .extracting(one -> one.contrast().verdict())
        .containsExactly(Verdict.INCONCLUSIVE, Verdict.BETTER, Verdict.BETTER);
    assertThat(0.5).isBetween(p99.get(1).contrast().low(), p99.get(1).contrast().high());
  }

  @Test
  void lossInOneTrialIsARegressionFromLossInNoneEvenIfThatTrialIsInvalid() {
    Reference sound =
        Reference.of(run("", struck(1, 2, 0L), struck(2, 2, 0L), struck(3, 2, 0L)), "old");
    Reference lossy =
        Reference.of(
            run(
                "",
                struck(1, 2, 0L),
                struck(2, 2, 0L),
                struck(3, 2, 0L),
                struck(4, 2, 9L).late(0.5)),
            "new");
    Regressions gate = new Regressions(new Baseline(sound, 0.1));

    assertThat(gate.of(sound).exitCode()).isZero();
    assertThat(gate.of(lossy).checks())
        .filteredOn(Gate.Check::regressed)
        .extracting(Gate.Check::figure)
        .containsExactly("lost");
  }

  @Test
  void joinedRunsSayWhatDiffersAndNeverPoolTheirTrials() {
    RunResult old =
        suite("old", "{records: 10, stores: [{name: a, server: {hz: 10}}]}", fast("a", 100));
    RunResult now =
        suite(
            "now", "{records: 20, stores: [{name: a}, {name: b}]}", fast("a", 100), fast("b", 100));

    RunResult joined = join(old, now);

    assertThat(joined.groups())
        .extracting(Group::store)
        .containsExactly("a in one", "a in two", "b");
    assertThat(joined.differences())
        .startsWith(
            "The suite differs in records: 10 in one, 20 in two.",
            "The store a differs in server.hz: 10 in one, not set in two.")
        .hasSize(3);
    assertThat(joined.trials().get(2).folder()).isEqualTo("two/trials/002-b");
    assertThat(joined.comparisons()).filteredOn(one -> one.figure() == Figure.P99).hasSize(3);
  }

  @Test
  void storeThatRanAtAnotherRateAndNothingElseKeepsItsName() {
    RunResult slow = suite("slow", "{rate: 100, stores: [{name: a}]}", fast("a", 100));

    assertThat(
            join(slow, suite("same", "{rate: 200, stores: [{name: a}]}", fast("a", 200))).groups())
        .extracting(Group::store)
        .containsExactly("a", "a");
    assertThat(
            join(slow, suite("other", "{rate: 200, stores: [{name: a, nodes: 3}]}", fast("a", 200)))
                .groups())
        .extracting(Group::store)
        .containsExactly("a in one", "a in two");
  }

  @Test
  void loneStoresOfDifferentNamesAreComparedOnTheirSettings() {
    RunResult old = suite("old", "{stores: [{name: a, durability: sync}]}", fast("a", 100));
    RunResult now = suite("now", "{stores: [{name: b, durability: none}]}", fast("b", 100));

    Gate gate =
        new Regressions(new Baseline(Reference.of(old, "old"), 0.1)).of(Reference.of(now, "now"));

    assertThat(gate.differences())
        .contains("The store b differs in durability: sync in old, none in now.");
  }

  @Test
  void resumedRunNamesWhatItRepeatedAndAServerThatChanged() {
    RunFolder run = MadeTrial.newRun(folder);
    fast("a", 100).event(server("7.0")).writeTo(run);
    TrialFolder crashed = fast("a", 100).trial(2).killedAt(0).writeTo(run);
    run.resume(Map.of(crashed, "It crashed."), Instant.EPOCH, "1.0", Environment.current());
    fast("a", 100).trial(2).event(server("8.0")).writeTo(run);
    run.end(Status.COMPLETE);

    RunResult result = Analysis.of(RunFolder.open(folder));

    assertThat(result.exitCode()).isZero();
    assertThat(folder.resolve("set-aside/1/002-a/trial.json")).exists();
    assertThat(result.differences())
        .containsExactly(
            "The run was resumed at 1970-01-01T00:00:00Z.",
            "The trial in set-aside/1/002-a was repeated. It crashed.",
            "What a reports differs in version: 7.0 in its first part, 8.0 in the resumed part.");
  }

  private static TrialEvent server(String version) {
    return new TrialEvent.Described(version, "driver", "sync", 1, null, "A promise.", List.of());
  }

  private static RunResult join(RunResult one, RunResult two) {
    return Join.of(new TreeMap<>(Map.of("one", one, "two", two)));
  }

  private RunResult suite(String name, String yaml, MadeTrial... trials) {
    RunFolder run =
        RunFolder.create(
            folder.resolve(name), MadeTrial.runHeader(new Yaml().load(yaml), Criteria.DEFAULT));
    List.of(trials).forEach(trial -> trial.writeTo(run));
    run.end(Status.COMPLETE);
    return Analysis.of(run);
  }

  private static MadeTrial fast(String store, int rate) {
    return new MadeTrial(rate, 1, HEALTHY).store(store);
  }

  private static MadeTrial struck(int trial, double untilS, Long lost) {
    return new MadeTrial(100, 9, down(1, untilS))
        .trial(trial)
        .fault(1)
        .event(new TrialEvent.ProbeVerified(100, 800, lost, null, null, 0));
  }
}
