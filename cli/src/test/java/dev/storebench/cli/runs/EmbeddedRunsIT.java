package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs against RocksDB and SQLite. */
class EmbeddedRunsIT {
  @TempDir Path home;

  @Test
  void rocksDbWithoutItsLogLosesWritesToAKillButNotToAStop() throws Exception {
    String suite =
        """
        workload: ycsb-a
        records: 500
        rate: 400
        warmup: 1s
        duration: 7s
        stores:
          - {name: killed, type: rocksdb, durability: none, faults: [{at: 2s, do: kill, for: 1s}]}
          - {name: stopped, type: rocksdb, durability: none, faults: [{at: 2s, do: stop, for: 1s}]}
        """;
    try (Launched run = Launched.suite(home, suite)) {
      JsonNode result = run.exits(0);
      assertThat(number(trial(result, "killed"), "/probe/lost")).isBetween(38.0, 43.0);
      assertThat(number(trial(result, "killed"), "/loaded/lost")).isZero();
      assertThat(number(trial(result, "stopped"), "/probe/lost")).isZero();
    }
  }

  @Test
  void closedLoopFailsNoRequest() throws Exception {
    String suite =
        """
        workload: [ycsb-d, ycsb-f]
        records: 1003
        rate: max
        warmup: 0s
        duration: 1s
        timeout: 20s
        stores: [rocksdb, sqlite]
        """;
    try (Launched run = Launched.suite(home, suite)) {
      JsonNode trials = run.exits(0).get("trials");
      assertThat(trials).hasSize(4);
      for (JsonNode trial : trials) {
        assertThat(trial.get("rate").isNull()).isTrue();
        assertThat(number(trial, "/requests/ok"))
            .isPositive()
            .isEqualTo(number(trial, "/requests/scheduled"));
      }
    }
  }

  @Test
  void namesStayTextAndNoFileLandsOutsideTheRunFolder() throws Exception {
    String suite =
        """
        name: '<b>bold</b> & "quoted"'
        workload: ycsb-c
        records: 50
        rate: 100
        warmup: 0s
        duration: 1s
        stores:
          - {type: noop, name: '@SUM(A1)'}
          - {type: sqlite, name: '../../über </script>'}
        """;
    try (Launched run = Launched.suite(home, suite)) {
      assertThat(number(trial(run.exits(0), "../../über </script>"), "/requests/ok")).isPositive();
      assertThat(run.folder().resolve("report.html"))
          .content()
          .doesNotContain("<b>bold", "ber </script>");
      assertThat(Files.readAllLines(run.folder().resolve("summary.csv")))
          .noneMatch(line -> line.matches("\"?@.*"));
      assertThat(home.toFile().list())
          .containsExactlyInAnyOrder("suite.yaml", "stdout", "stderr", "d", "run");
    }
  }
}
