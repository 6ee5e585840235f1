package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.EveryStoreIT.assertAllOk;
import static dev.storebench.cli.runs.Launched.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped suite, cut short. It samples resources for two seconds, so it runs alone. */
class FiveStoresIT {
  @TempDir Path folder;

  @Test
  void fiveStoresStartsEachServerAndAllPromiseTheSame() throws Exception {
    for (String type : List.of("redis", "postgres", "mongodb", "cassandra")) {
      Launched.requireServer(type);
    }
    String line =
        "run five-stores --records 1000 --rate 100 --warmup 0s --duration 2s --timeout 30s --out run";
    try (Launched run = Launched.command(folder, line.split(" "))) {
      JsonNode trials = run.exits(0).get("trials");
      assertThat(trials).hasSize(5);
      for (JsonNode trial : trials) {
        assertThat(trial.at("/profile/durability").asText()).isEqualTo("sync");
        assertThat(number(trial, "/profile/copies")).isEqualTo(1);
        assertThat(number(trial, "/syncCost/p50Ms")).isPositive();
        assertAllOk(trial);
        // A record holds 1,000 random bytes, and every update is synced.
        assertThat(number(trial, "/resources/bytesPerRecord")).isBetween(1000.0, 2000.0);
        assertThat(number(trial, "/resources/writeAmplification")).isGreaterThan(1);
        assertThat(number(trial, "/resources/users/1/usage/memoryBytes")).isGreaterThan(1e6);
      }
      assertThat(run.output()).doesNotContain("unequal-guarantees");
      run.leavesNothingOf(List.of());
    }
  }
}
