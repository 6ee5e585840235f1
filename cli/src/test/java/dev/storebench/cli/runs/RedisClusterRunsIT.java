package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs against Redis under Sentinel and as a Cluster. */
class RedisClusterRunsIT {
  /** The limit is wide, so that a busy machine does not count as unhealthy. */
  private static final String LIGHT_LOAD =
      """
      workload: ycsb-a
      records: 300
      rate: 100
      warmup: 1s
      slo: {p99: 800ms}
      """;

  private static final String SPLIT_BRAIN =
      LIGHT_LOAD
          + """
          duration: 9s
          stores:
            - {type: redis, nodes: 3, durability: async, failure-timeout: 2s, acknowledge: %s}
          faults: [{at: 2s, do: partition, node: primary}]
          """;

  private static final Pattern PROBE_WRITE =
      Pattern.compile("HSET\r\n\\$\\d+\r\n\\w+:(probe-\\w+-\\d+)\r\n");

  @TempDir Path home;

  @BeforeEach
  void needsRedis() throws InterruptedException {
    Launched.requireServer("redis");
  }

  @Test
  void cutOffPrimaryLosesWithoutAnErrorJustWhatOnlyItsOwnLogHolds() throws Exception {
    Launched.requireNetwork();
    try (Launched run = Launched.suite(home, SPLIT_BRAIN.formatted("one"))) {
      keepAppendOnlyFiles(run);
      JsonNode trial = trial(run.exits(0), "redis");

      Set<String> stranded = probeWrites(trial.at("/faults/0/nodes/0").asText());
      stranded.removeAll(probeWrites(trial.at("/faults/0/promotions/0/node").asText()));
      assertThat(number(trial, "/probe/lost"))
          .isEqualTo(stranded.size())
          .isGreaterThan(2 * number(trial, "/probe/rate"));
      assertThat(number(trial, "/requests/ok")).isEqualTo(number(trial, "/requests/scheduled"));
    }
  }

  @Test
  void cutOffPrimaryLosesNothingThatAMajorityAcknowledged() throws Exception {
    Launched.requireNetwork();
    try (Launched run = Launched.suite(home, SPLIT_BRAIN.formatted("majority"))) {
      run.awaitLine("partition redis-");
      List<ProcessHandle> processes = run.descendants();
      JsonNode trial = trial(run.exits(0), "redis");
      run.leavesNothingOf(processes);

      assertThat(number(trial, "/probe/acknowledged")).isGreaterThan(40);
      assertThat(number(trial, "/probe/lost") + number(trial, "/loaded/lost")).isZero();
      assertThat(number(trial, "/requests/unknown")).isPositive();
      assertThat(number(trial, "/stale/reads")).isPositive();
      assertThat(number(trial, "/stale/stale")).isZero();
      assertWritesResumeAtThePromotion(trial.at("/faults/0"));
    }
  }

  @Test
  void sentinelGivesStaleReadsThenFailsOverAndThenCannotWithoutAMajority() throws Exception {
    Launched.requireNetwork();
    String suite =
        """
        duration: 22s
        stores: [{type: redis, nodes: 3, durability: async, failure-timeout: 2s, read-from: any}]
        faults:
          - {at: 2s, do: partition, node: replica, for: 2s}
          - {at: 8s, do: kill, node: primary}
          - {at: 16s, do: kill, node: primary}
        """;
    try (Launched run = Launched.suite(home, LIGHT_LOAD + suite)) {
      JsonNode trial = trial(run.exits(0), "redis");

      assertThat(number(trial, "/stale/maxAgeS")).isGreaterThan(1);
      assertThat(number(trial, "/stale/firstS")).isLessThan(number(trial, "/faults/0/healS"));
      assertWritesResumeAtThePromotion(trial.at("/faults/1"));
      assertThat(trial.at("/faults/2/recovery").asText()).isEqualTo("not-recovered");
      assertThat(number(trial, "/measuredS")).isEqualTo(22);
      assertThat(trial.at("/faults/2/promotions")).isEmpty();
      assertThat(number(trial, "/faults/2/writeOutageS")).isBetween(4.0, 7.0);
      assertThat(number(trial, "/probe/lost") + number(trial, "/loaded/lost")).isZero();
    }
  }

  @Test
  void clusterServesAllShardsAgainAtThePromotion() throws Exception {
    String suite =
        """
        duration: 14s
        stores:
          - {type: redis, topology: cluster, durability: async, failure-timeout: 2s, acknowledge: one}
        faults: [{at: 2s, do: kill, node: primary}]
        """;
    try (Launched run = Launched.suite(home, LIGHT_LOAD + suite)) {
      JsonNode trial = trial(run.exits(0), "redis");
      JsonNode fault = trial.at("/faults/0");

      double promotedS = number(fault, "/promotions/0/atS") - number(fault, "/atS");
      assertThat(trial.at("/cluster/leaders")).hasSize(3);
      assertThat(promotedS).isBetween(2.0, 6.5);
      assertThat(number(fault, "/recoveryS") - promotedS).isBetween(-0.3, 1.0);
      // The other shards serve, except between the verdict on the dead primary and the election.
      assertThat(number(fault, "/outageS")).isLessThan(promotedS - 1);
      assertThat(number(trial, "/loaded/lost")).isZero();
    }
  }

  /** A Sentinel notices the promotion at its next INFO, which it sends once a second. */
  private static void assertWritesResumeAtThePromotion(JsonNode fault) {
    double promotedS = number(fault, "/promotions/0/atS") - number(fault, "/atS");
    assertThat(promotedS).isBetween(1.0, 4.5);
    assertThat(number(fault, "/writeOutageS") - promotedS).isBetween(-0.3, 2.2);
  }

  /** Links each node's log of writes, which outlives the node's resync and the run that way. */
  private void keepAppendOnlyFiles(Launched run) throws Exception {
    run.awaitLine("partition redis-");
    for (Path file : Launched.filesUnder(home.resolve("d"))) {
      if (file.toString().endsWith(".incr.aof")) {
        Path node = file.getParent().getParent().getParent().getFileName();
        Path kept = Files.createDirectories(home.resolve("kept").resolve(node));
        Files.createLink(kept.resolve(file.getFileName()), file);
      }
    }
  }

  private Set<String> probeWrites(String node) throws IOException {
    Set<String> keys = new HashSet<>();
    for (Path file : Launched.filesUnder(home.resolve("kept").resolve(node))) {
      PROBE_WRITE
          .matcher(Files.readString(file, ISO_8859_1))
          .results()
          .forEach(write -> keys.add(write.group(1)));
    }
    assertThat(keys).as("the probe's writes on %s", node).isNotEmpty();
    return keys;
  }
}
