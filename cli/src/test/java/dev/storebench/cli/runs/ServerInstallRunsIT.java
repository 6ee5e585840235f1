package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs that need a Redis which no machine has, with a script in micromamba's place. */
class ServerInstallRunsIT {
  private static final String SUITE =
      """
      records: 100
      rate: 50
      warmup: 0s
      duration: 1s
      trials: 2
      stores: [noop, {type: redis, version: 999}]
      """;

  @TempDir Path home;

  @Test
  void failedInstallComesFirstAndFailsOnlyItsOwnTrials() throws Exception {
    try (Launched run = Launched.suite(home, micromamba("echo no such package; exit 1"), SUITE)) {
      JsonNode result = run.exits(3);

      assertThat(run.output())
          .containsOnlyOnce("Installing Redis 999")
          .containsSubsequence("Installing Redis 999", "no such package", "Trial 1 of 4");
      assertThat(trial(result, "noop").get("status").asText()).isEqualTo("complete");
      assertThat(trial(result, "redis").get("cause").asText())
          .contains("apt-get install redis-server");
    }
  }

  @Test
  void sigtermEndsAnInstallAndStartsNoTrial() throws Exception {
    String slow = "mkdir -p \"$4/bin\"; sleep 300 & : > '" + home.resolve("begun") + "'; wait";
    try (Launched run = Launched.suite(home, micromamba(slow), SUITE)) {
      Launched.await("the install", () -> Files.exists(home.resolve("begun")));
      List<ProcessHandle> installer = run.descendants();

      run.signal("TERM");

      assertThat(run.exits(143).get("trials")).isEmpty();
      run.leavesNothingOf(installer);
      assertThat(home.resolve("storebench/servers/redis-server").toFile().list())
          .containsExactlyInAnyOrder("lock", "install.log");
    }
  }

  private Map<String, String> micromamba(String body) throws IOException {
    Path file = Files.writeString(home.resolve("micromamba"), "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return Map.of("PATH", home + ":" + System.getenv("PATH"), "XDG_CACHE_HOME", home.toString());
  }
}
