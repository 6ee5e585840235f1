package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs against a MongoDB replica set that is broken under load. */
class ReplicaSetRunsIT {
  private static final String LOAD =
      """
      workload: {name: mixed, mix: {read: 40, update: 20, increment: 40}}
      records: 200
      rate: 30
      connections: 8
      warmup: 3s
      timeout: 3s
      slo: {p99: 1s}
      recovery: {settle: 2s}
      """;

  @TempDir Path home;

  @BeforeEach
  void needsMongod() throws InterruptedException {
    Launched.requireServer("mongodb");
  }

  @Test
  void majorityWritesSurviveAKilledAndAWipedPrimary() throws Exception {
    String suite =
        """
        duration: 32s
        require: {lost: 0}
        stores: [{type: mongodb, nodes: 3, memory: 256mb, failure-timeout: 2s}]
        faults:
          - {at: 2s, do: kill, for: 5s}
          - {at: 23s, do: wipe, for: 5s}
        """;
    try (Launched run = Launched.suite(home, LOAD + suite)) {
      run.awaitLine("wipe mongodb-");
      List<ProcessHandle> processes = run.descendants();
      JsonNode trial = trial(run.exits(0), "mongodb");
      run.leavesNothingOf(processes);

      assertThat(number(trial, "/probe/acknowledged")).isGreaterThan(100);
      assertThat(number(trial, "/counters/acknowledged")).isGreaterThan(50);
      assertThat(number(trial, "/probe/lost")).isZero();
      assertThat(number(trial, "/loaded/lost")).isZero();
      assertThat(number(trial, "/counters/lost")).isZero();
      assertThat(number(trial, "/counters/excess")).isZero();
      assertThat(trial.get("faults")).hasSize(2).allSatisfy(ReplicaSetRunsIT::failedOver);
    }
  }

  private static void failedOver(JsonNode fault) {
    double promotedS = number(fault, "/promotions/0/atS") - number(fault, "/atS");
    // From the election time-out less a heartbeat, to below MongoDB's own 10 s.
    assertThat(promotedS).isBetween(1.5, 8.0);
    assertThat(number(fault, "/writeOutageS") - promotedS).isBetween(-0.5, 1.5);
    assertThat(number(fault, "/redundancyS")).isGreaterThan(5);
  }

  @Test
  void cutOffSecondaryGivesStaleReadsAndMajorityReadsAreNeverStale() throws Exception {
    Launched.requireNetwork();
    String suite =
        """
        duration: 8s
        stores:
          - {name: any, type: mongodb, nodes: 3, memory: 256mb, failure-timeout: 2s,
             read-from: any}
          - {name: majority, type: mongodb, nodes: 3, memory: 256mb, failure-timeout: 2s,
             read-from: majority, faults: [{at: 2s, do: partition, node: primary, for: 5s}]}
        faults: [{at: 2s, do: partition, node: replica, for: 5s}]
        """;
    try (Launched run = Launched.suite(home, LOAD + suite)) {
      JsonNode result = run.exits(0);

      JsonNode any = trial(result, "any");
      assertThat(number(any, "/stale/stale")).isGreaterThan(10);
      assertThat(number(any, "/stale/maxAgeS")).isGreaterThan(2);
      assertThat(number(any, "/probe/lost")).isZero();
      JsonNode majority = trial(result, "majority");
      assertThat(number(majority, "/stale/reads")).isGreaterThan(50);
      assertThat(number(majority, "/stale/share")).isZero();
      assertThat(number(majority, "/probe/lost")).isZero();
    }
  }
}
