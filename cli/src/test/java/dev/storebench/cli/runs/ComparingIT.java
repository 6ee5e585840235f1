package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches, gates and resumed runs, as a user starts them. */
class ComparingIT {
  /** In a closed loop the harness is never late, so no trial is lost to a busy machine. */
  private static final String REPEATS =
      """
      workload: {name: reads, mix: {read: 1}, value: {fields: 1, size: %s}}
      records: 200
      connections: 1
      warmup: 1s
      duration: 500ms
      trials: 3
      stores: [sqlite]
      """;

  @TempDir Path home;

  @Test
  void gateFailsOnARealSlowdownAndKeepsItsVerdict() throws Exception {
    Files.writeString(home.resolve("base.yaml"), REPEATS.formatted(10));
    Launched.output(home, 0, "run", "base.yaml", "--out", "base");
    String slower = REPEATS.formatted("500kb") + "baseline: base\nmax-regression: 50%\n";

    try (Launched run = Launched.suite(home, slower)) {
      JsonNode gate = run.exits(1).get("gate");
      assertThat(gate.at("/differences/0").asText()).contains("value.size");
      assertThat(gate.get("checks"))
          .anyMatch(
              check -> check.get("regressed").asBoolean() && check.get("ratio").asDouble() > 2);
    }
    assertThat(Launched.output(home, 1, "compare", "base", "run")).contains("value.size");
    Launched.output(home, 0, "compare", "run", "base");
    Launched.output(home, 0, "report", "base", "run", "--out", "both");
    assertThat(home.resolve("both/result.json"))
        .content()
        .contains("sqlite in base", "sqlite in run");
    Files.move(home.resolve("base"), home.resolve("gone"));
    Launched.output(home, 1, "report", "run");
  }

  @Test
  void searchThatIsKilledResumesAtItsStepAndSetsTheShare() throws Exception {
    String suite =
        """
        workload: {name: writes, mix: {update: 1}}
        records: 200
        connections: 1
        rate: 50%
        slo: 300ms
        warmup: 0
        duration: 1s
        stores: [sqlite]
        """;
    byte[] firstStep;
    try (Launched run = Launched.suite(home, suite)) {
      run.awaitLine("step 2");
      assertThat(
              Launched.output(
                  Files.createDirectory(home.resolve("other")), 2, "run", "--resume", "../run"))
          .contains("still going on");
      run.signal("KILL");
      firstStep = Files.readAllBytes(run.folder().resolve("trials/001-sqlite/latency.hlog"));
    }
    assertThat(Launched.output(home, 2, "run", "--resume", "run", "--records", "300"))
        .contains("another value of records");

    try (Launched run = Launched.command(home, "run", "--resume", "run")) {
      JsonNode result = run.exits(0);

      assertThat(run.output()).doesNotContain("step 1:");
      assertThat(run.folder().resolve("trials/001-sqlite/latency.hlog"))
          .hasBinaryContent(firstStep);
      assertThat(result.at("/differences/0").asText()).contains("resumed");
      assertThat(result.at("/capacities/0/steps")).hasSize(run.trialFolders().size() - 1);
      assertThat(result.get("trials")).hasSize(1);
      assertThat(number(result, "/trials/0/rate"))
          .isCloseTo(number(result, "/capacities/0/rate") / 2, withinPercentage(0.1));
    }
  }
}
