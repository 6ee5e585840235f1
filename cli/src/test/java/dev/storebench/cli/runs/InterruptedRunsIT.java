package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs that are cut short. SIGTERM stands for Ctrl-C, since a build tool's children often inherit
 * an ignored SIGINT; the JVM treats the two alike.
 */
class InterruptedRunsIT {
  private static final String LONG_RUN =
      """
      workload: ycsb-a
      records: 500
      rate: 200
      arrivals: even
      warmup: 1s
      duration: 10m
      timeout: 300ms
      """;

  @TempDir Path home;

  @Test
  void interruptUndoesTheFaultAndReportsWhatWasMeasured() throws Exception {
    String suite =
        LONG_RUN
            + """
            stores:
              - {type: sqlite, faults: [{at: 2s, do: command, run: touch on, undo: rm on}]}
            """;
    try (Launched run = Launched.suite(home, suite)) {
      run.awaitLine("s: command");
      assertThat(home.resolve("on")).exists();
      List<ProcessHandle> processes = run.descendants();
      run.signal("TERM");
      JsonNode result = run.exits(143);
      assertThat(result.get("status").asText()).isEqualTo("interrupted");
      JsonNode trial = trial(result, "sqlite");
      assertThat(number(trial, "/requests/scheduled"))
          .isGreaterThanOrEqualTo(400)
          .isCloseTo(number(trial, "/measuredS") * 200, within(1.0));
      assertThat(home.resolve("on")).doesNotExist();
      assertThat(run.folder().resolve("report.html")).content().containsIgnoringCase("interrupted");
      run.leavesNothingOf(processes);
    }
  }

  @Test
  void interruptRemovesStorebenchsDataFromAUsersServer() throws Exception {
    try (OwnRedis redis = new OwnRedis(home);
        var client = redis.connect();
        Launched run = Launched.suite(home, LONG_RUN + "stores: ['" + redis.url() + "']")) {
      Launched.await("requests", () -> redis.calls("hset") > 600);
      run.signal("TERM");
      run.exits(143);
      assertThat(client.dbSize()).isZero();
    }
  }

  @Test
  void sigkillLeavesNoFrozenNodeAndAFolderThatOpens() throws Exception {
    OwnRedis.require();
    try (Launched run =
        Launched.suite(home, LONG_RUN + "stores: [redis]\nfaults: [{at: 4s, do: pause}]")) {
      run.awaitLine("s: pause");
      List<ProcessHandle> processes = run.descendants();
      assertThat(processes)
          .extracting(
              process -> Path.of(process.info().command().orElse("gone")).getFileName().toString())
          .contains("java")
          .anyMatch(name -> name.startsWith("redis"));
      run.signal("KILL");
      run.leavesNothingOf(processes);
    }
    try (Launched report = Launched.command(home, "report", "run")) {
      JsonNode result = report.exits(3);
      assertThat(result.get("status").asText()).isEqualTo("interrupted");
      assertThat(number(trial(result, "redis"), "/requests/ok")).isBetween(400.0, 801.0);
    }
  }

  @Test
  void nodeThatDiesUnaskedFailsItsTrialWithTheCause() throws Exception {
    OwnRedis.require();
    try (Launched run = Launched.suite(home, LONG_RUN + "stores: [redis]")) {
      run.awaitLine("easuring");
      List<ProcessHandle> processes = run.descendants();
      processes.stream()
          .filter(process -> process.info().command().orElse("").contains("redis"))
          .forEach(ProcessHandle::destroyForcibly);
      JsonNode trial = trial(run.exits(3), "redis");
      assertThat(trial.get("valid").asBoolean()).isFalse();
      assertThat(trial.get("cause").asText()).contains("redis-1");
      run.leavesNothingOf(processes);
    }
  }
}
