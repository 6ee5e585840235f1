package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceRunsIT {
  private static final int ROWS = 1200;

  @TempDir Path home;

  /** Four seconds, of 150 and 450 rows by turns, on 200 keys that each are first read. */
  @BeforeEach
  void writeTrace() throws IOException {
    List<String> names = List.of("clé-", "probe-", ":index", "plain-");
    StringBuilder text = new StringBuilder("time,operation,key,size\n");
    for (int row = 0; row < ROWS; row++) {
      int second = row / 600 * 2 + (row % 600 < 150 ? 0 : 1);
      String operation = row >= 200 && row % 5 == 0 ? "set" : "get";
      text.append(second + "," + operation + "," + names.get(row % 4) + row % 200 + ",80\n");
    }
    Files.writeString(home.resolve("t.csv"), text);
  }

  @Test
  void atMaxRateEveryRowIsAnsweredAndAChangedTraceIsNotResumed() throws Exception {
    String suite = "{workload: t.csv, rate: max, timeout: 30s, stores: sqlite}";
    try (Launched run = Launched.suite(home, suite)) {
      JsonNode trial = trial(run.exits(0), "sqlite");
      assertThat(trial.get("status").asText()).isEqualTo("complete");
      assertThat(number(trial, "/load/records")).isEqualTo(200);
      assertThat(number(trial, "/requests/ok")).isEqualTo(ROWS);
      assertThat(number(trial, "/operations/upsert/requests/ok")).isEqualTo(200);
    }

    Files.writeString(home.resolve("t.csv"), "time,op,key\n0,get,a\n");
    assertThat(Launched.output(home, 2, "check", "run/suite.yaml")).contains("no longer holds");
  }

  @Test
  void aWipeLosesTheRecordsThatATraceLoaded() throws Exception {
    String suite =
        """
        workload: t.csv
        warmup: 0s
        stores: rocksdb
        faults: [{at: 1s, do: wipe, for: 500ms}]
        """;
    try (Launched run = Launched.suite(home, suite)) {
      JsonNode trial = trial(run.exits(0), "rocksdb");
      assertThat(trial.get("shape").asText()).isEqualTo("as recorded");
      assertThat(number(trial, "/requests/scheduled")).isEqualTo(ROWS);
      assertThat(number(trial, "/probe/lost")).isPositive();
      // The trace writes a fifth of its keys again.
      assertThat(number(trial, "/loaded/lost")).isBetween(160.0, 200.0);
    }
  }

  @Test
  void theWorkloadThatFitWritesRuns() throws Exception {
    assertThat(Launched.output(home, 0, "fit", "t.csv")).contains("Wrote t.yaml");

    try (Launched run =
        Launched.suite(
            home, "{workload: t.yaml, warmup: 0s, duration: 1s, timeout: 30s, stores: noop}")) {
      JsonNode trial = trial(run.exits(0), "noop");
      assertThat(number(trial, "/rate")).isEqualTo(300);
      assertThat(number(trial, "/records")).isBetween(200.0, 220.0);
      assertThat(number(trial, "/requests/ok"))
          .isPositive()
          .isEqualTo(number(trial, "/requests/scheduled"));
    }
  }
}
