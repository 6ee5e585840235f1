package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A whole run against real PostgreSQL servers under Patroni. */
@EnabledOnOs(OS.LINUX)
class PatroniRunsIT {
  /** The fault outlasts the least ttl of any Patroni. */
  private static final String KILL =
      """
      workload: {name: mixed, mix: {read: 40, update: 30, increment: 30}}
      records: 500
      rate: 100
      connections: 4
      warmup: 2s
      duration: 36s
      require: {lost: 0}
      stores: [{type: postgres, topology: patroni, failure-timeout: 6s, memory: 128mb}]
      faults: [{at: 3s, do: kill, node: primary, for: 26s}]
      """;

  @TempDir Path home;

  @Test
  void killedPrimaryLosesNothingAndWritesResumeRightAfterThePromotion() throws Exception {
    Launched.requireServer(
        StoreSettings.of("postgres")
            .withReplication(new Replication("patroni", 3, null, null, null, null)));
    try (Launched run = Launched.suite(home, KILL)) {
      run.awaitLine("kill postgres-");
      List<ProcessHandle> processes = run.descendants();
      JsonNode trial = trial(run.exits(0), "postgres");

      assertThat(number(trial, "/probe/acknowledged")).isGreaterThan(30);
      assertThat(number(trial, "/counters/acknowledged")).isGreaterThan(50);
      for (String figure :
          List.of("/probe/lost", "/loaded/lost", "/counters/lost", "/counters/excess")) {
        assertThat(number(trial, figure)).as(figure).isZero();
      }

      JsonNode fault = trial.at("/faults/0");
      assertThat(fault.get("nodes")).isEqualTo(trial.at("/cluster/leaders"));
      assertThat(fault.get("promotions")).hasSize(1);
      assertThat(fault.at("/promotions/0/node")).isNotEqualTo(fault.at("/nodes/0"));
      double ttlS = timer(trial, "ttl");
      double loopS = timer(trial, "loop_wait");
      double promotedS = number(fault, "/promotions/0/atS") - number(fault, "/atS");
      assertThat(promotedS).isBetween(ttlS - loopS - 1, ttlS + 8);
      // The first write also waits until the other standby streams from the new primary.
      double resumedS = standbyJoinedS(run, fault) - number(fault, "/atS");
      assertThat(resumedS).isGreaterThan(promotedS);
      assertThat(number(fault, "/writeOutageS") - resumedS).isBetween(-0.5, 1.5);
      assertThat(number(fault, "/redundancyS"))
          .isGreaterThan(number(fault, "/healS") - number(fault, "/atS"));
      run.leavesNothingOf(processes);
    }
  }

  /** From the new primary's own log, on the trial's clock. */
  private static double standbyJoinedS(Launched run, JsonNode fault) throws IOException {
    String heir = fault.at("/promotions/0/node").asText();
    String log =
        Files.readString(run.folder().resolve("trials/001-postgres/logs/" + heir + ".log"));
    Duration wait =
        Duration.between(
            firstTime(log, "ready to accept connections"),
            firstTime(log, "is now a synchronous standby"));
    return number(fault, "/promotions/0/atS") + wait.toMillis() / 1000.0;
  }

  private static LocalDateTime firstTime(String log, String text) {
    String[] words =
        log.lines().filter(line -> line.contains(text)).findFirst().orElseThrow().split(" ", 3);
    return LocalDateTime.parse(words[0] + "T" + words[1]);
  }

  private static double timer(JsonNode trial, String name) {
    for (JsonNode timer : trial.at("/cluster/timers")) {
      if (timer.get("name").asText().equals(name)) {
        return Double.parseDouble(timer.get("value").asText().replace(" s", ""));
      }
    }
    throw new AssertionError("no " + name + " in " + trial.get("cluster"));
  }
}
