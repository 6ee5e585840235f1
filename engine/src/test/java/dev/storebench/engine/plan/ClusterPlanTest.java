package dev.storebench.engine.plan;

import static dev.storebench.engine.plan.Suites.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.config.InputException;
import dev.storebench.faults.plan.Fault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class ClusterPlanTest {
  private static Replication replication(String keys) {
    return plan("stores: {type: remote, " + keys + "}").trials().get(0).store().replication();
  }

  @Test
  void nodesAloneTakeTheFirstTopologyAndATopologyAloneItsUsualSize() {
    assertThat(replication("nodes: 1")).isEqualTo(Replication.SINGLE);
    assertThat(replication("nodes: 5"))
        .isEqualTo(new Replication("led", 5, null, null, null, null));
    assertThat(replication("topology: RING"))
        .isEqualTo(new Replication("ring", 4, 3, null, null, null));
    assertThat(replication("topology: ring, nodes: 2").copies()).isEqualTo(2);
    assertThat(replication("nodes: 3, acknowledge: One, read_from: any, failure-timeout: 2s"))
        .isEqualTo(
            new Replication("led", 3, null, Acknowledge.ONE, ReadFrom.ANY, Duration.ofSeconds(2)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {type: local, nodes: 3}                          | local runs as one node only
          {type: local, topology: ring}                    | local runs as one node only
          {type: remote, topology: rng}                    | Did you mean "ring"
          {type: remote, nodes: 2}                         | led needs 3 or more
          {type: remote, nodes: 16}                        | from 1 to 15
          {type: remote, nodes: 0}                         | from 1 to 15
          {type: remote, nodes: 3, replicas: 2}            | every node holds a copy
          {type: remote, topology: ring, replicas: 5}      | there are 4
          {type: remote, replicas: 2}                      | Add "nodes: 3"
          {type: remote, failure-timeout: 2s}              | Add "nodes: 3"
          {type: remote, nodes: 3, failure-timeout: 2}     | needs a unit
          {type: remote, nodes: 3, acknowledge: majorty}   | Did you mean "majority"
          {url: "remote://a", nodes: 3}                    | given by URL
          {url: "remote://a", failure-timeout: 2s}         | given by URL
          """)
  void clusterThatCannotBeIsRefusedAtItsLine(String store, String advice) {
    assertThatThrownBy(() -> plan("stores:\n- " + store))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("suite.yaml:2: ")
        .hasMessageContaining(advice);
  }

  @Test
  void faultThatOnlySomeStoresCanHaveIsNotApplicableToTheOthers() {
    Plan plan =
        plan(
            """
            rate: 9
            stores: [local, {name: one, type: remote}, {name: three, type: remote, nodes: 3}]
            faults:
              - {at: 2s, do: partition, for: 1s}
              - {at: 4s, do: isolate, for: 1s}
              - {at: 6s, do: wipe, node: replica, for: 1s}
              - {at: 8s, do: kill, node: 3, for: 1s}
            """);

    assertThat(of(plan, "local").faults())
        .map(PlannedFault::notApplicable)
        .containsExactly(
            "an embedded store has no network.",
            "an embedded store has no network.",
            "a single node has no replica.",
            "the store has one node.");
    assertThat(of(plan, "local").needsNetwork()).isFalse();
    assertThat(of(plan, "one").striking())
        .map(Fault::summary)
        .containsExactly("isolate at 4s for 1s");
    assertThat(of(plan, "three").striking()).hasSize(4);
    assertThat(of(plan, "three").needsNetwork()).isTrue();
  }

  @Test
  void clusterNeedsNoHealToRecover() {
    String suite = "rate: 9\nfaults: {at: 5s, do: kill}\nstores: {type: remote, nodes: %d}";

    assertThat(plan(suite.formatted(3)).warnings()).isEmpty();
    assertThat(plan(suite.formatted(1)).warnings()).singleElement().asString().contains("no time");
  }

  @Test
  void healThatIsBarelyWatchedIsWarnedOf() {
    Plan plan =
        plan("rate: 9\nfaults: {at: 5s, do: kill, for: 24s}\nstores: {type: remote, nodes: 3}");

    assertThat(plan.warnings()).singleElement().asString().contains("less than 5s follow the heal");
  }

  @Test
  void laterTrialsMoveTheirFaultsAlikeOnAllStoresAndWithinTheRun() {
    String suite =
        "rate: 9\ntrials: 20\nstores: [local, remote]\nfaults: {at: 10s, do: kill, for: %s}";
    Plan plan = plan(suite.formatted("1s"));

    assertThat(times(plan, "local"))
        .isEqualTo(times(plan, "remote"))
        .startsWith(10_000L)
        .allMatch(at -> at >= 10_000 && at < 11_000)
        .anyMatch(at -> at > 10_000 && at < 10_300)
        .anyMatch(at -> at > 10_700);
    assertThat(times(plan(suite.formatted("19.9s")), "local")).allMatch(at -> at <= 10_100);
  }

  @Test
  void resolvedSuiteGivesTheSameFaultsAndStatesTheClustersDefaults() {
    Plan first =
        plan(
            """
            rate: 9
            trials: 2
            stores:
              - {type: remote, topology: ring, failure-timeout: 1500ms}
              - name: mine
                url: remote://a
                read-from: any
                faults: {at: 3s, do: command, run: a, struck-when: b, ready-when: c, timeout: 9s}
            faults: {at: 2s, do: loss, share: 2.5%, node: majority, for: 1s, every: 10s}
            """);

    Plan second = plan(new Yaml().dump(first.resolvedSuite()));

    assertThat(second.resolvedSuite()).isEqualTo(first.resolvedSuite());
    assertThat(second.trials())
        .map(TrialPlan::faults)
        .isEqualTo(first.trials().stream().map(TrialPlan::faults).toList());
    assertThat(first.resolvedSuite().toString())
        .contains("nodes=4, replicas=3, acknowledge=majority, read-from=primary")
        .containsOnlyOnce("acknowledge");
  }

  private static TrialPlan of(Plan plan, String store) {
    return plan.trials().stream()
        .filter(t -> t.store().name().equals(store))
        .findFirst()
        .orElseThrow();
  }

  private static List<Long> times(Plan plan, String store) {
    return plan.trials().stream()
        .filter(trial -> trial.store().name().equals(store))
        .map(trial -> trial.striking().get(0).at().toMillis())
        .toList();
  }
}
