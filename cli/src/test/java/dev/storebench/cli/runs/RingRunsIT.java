package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole run against a real Cassandra ring. A ring is slow to start, so one takes both faults. */
class RingRunsIT {
  private static final String SUITE =
      """
      workload: ycsb-a
      records: 200
      rate: 40
      warmup: 3s
      duration: 32s
      timeout: 3s
      stores:
        - {type: cassandra, topology: ring, memory: 768mb, read-from: any, failure-timeout: 12s}
      faults:
        - {at: 3s, do: partition, node: 3, for: 18s}
        - {at: 25s, do: kill, node: 3, for: 6s}
      """;

  @TempDir Path home;

  @Test
  void cutOffReplicaIsStaleAndQuorumWritesOutliveADeadNode() throws Exception {
    Launched.requireServer("cassandra");
    Launched.requireNetwork();
    try (Launched run = Launched.suite(home, SUITE)) {
      JsonNode trial = trial(run.exits(0), "cassandra");
      assertThat(trial.at("/cluster/leaders")).hasSize(3);
      assertThat(number(trial, "/stale/stale")).isPositive();
      assertThat(number(trial, "/stale/maxAgeS")).isGreaterThan(3);

      JsonNode kill = trial.at("/faults/1");
      assertThat(number(kill, "/outageS")).isLessThan(3);
      assertThat(number(kill, "/redundancyS")).isGreaterThan(6);
      assertThat(kill.get("promotions")).isEmpty();
      assertThat(number(trial, "/probe/acknowledged")).isGreaterThan(100);
      assertThat(number(trial, "/probe/lost") + number(trial, "/loaded/lost")).isZero();
    }
  }
}
