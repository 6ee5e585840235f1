package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The archive that this build made, unpacked into a path with spaces. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchiveIT {
  private Path unpacked;

  @BeforeAll
  void unpack(@TempDir Path folder) throws Exception {
    String version = manifest(Path.of("target")).getValue("Implementation-Version");
    Path archive = Path.of("target/storebench-" + version + ".tar.gz").toAbsolutePath();
    Path tools = Files.createDirectory(folder.resolve("my tools"));
    output(tools, "tar", "-xzf", archive.toString());
    unpacked = tools.resolve("storebench-" + version);
  }

  @Test
  void quickstartKillsBothStoresAndNeitherLosesAWrite(@TempDir Path home) throws Exception {
    Path link = Files.createSymbolicLink(home.resolve("sb"), unpacked.resolve("bin/storebench"));
    try (Launched run = new Launched(link, home, Map.of(), "run", "quickstart", "--out", "run")) {
      JsonNode result = run.exits(0);
      assertThat(result.get("status").asText()).isEqualTo("complete");
      for (String store : List.of("rocksdb", "sqlite")) {
        JsonNode trial = trial(result, store);
        assertThat(trial.at("/faults/0/do").asText()).isEqualTo("kill");
        double downS = number(trial, "/faults/0/healS") - number(trial, "/faults/0/atS");
        assertThat(number(trial, "/faults/0/outageS"))
            .isGreaterThan(downS + number(trial, "/faults/0/jvmStartS"));
        assertThat(number(trial, "/probe/acknowledged")).isPositive();
        assertThat(number(trial, "/probe/lost") + number(trial, "/loaded/lost")).isZero();
        assertThat(number(trial, "/socketCost/p50Ms")).isPositive();
        assertThat(number(trial, "/resources/bytesPerRecord")).isBetween(1000.0, 2000.0);
        assertThat(number(trial, "/resources/cpuPerRequestMs")).isPositive();
      }
      assertThat(run.folder().resolve("report.html")).content().contains("rocksdb", "sqlite");
      run.leavesNothingOf(List.of());
    }
  }

  @Test
  void itHoldsEveryLibraryAndTheSuitesAndTheirSchema() throws Exception {
    assertThat(manifest(unpacked).getValue("Class-Path").split(" "))
        .containsExactlyInAnyOrderElementsOf(
            Launched.filesUnder(unpacked.resolve("lib")).stream()
                .map(jar -> "lib/" + jar.getFileName())
                .toList());
    assertThat(unpacked.resolve("suites").toFile().list())
        .containsExactlyInAnyOrder(Path.of("../suites").toFile().list());
    assertThat(unpacked.resolve("storebench.schema.json")).content().contains("max-in-flight");
  }

  @Test
  void bashCompletesCommandsAndTheFlagsOfSuiteKeys() throws Exception {
    assertThat(completions("doc")).containsExactly("doctor");
    assertThat(completions("run --max-")).containsOnly("--max-in-flight", "--max-regression");
  }

  private List<String> completions(String typed) throws Exception {
    String script =
        """
        source completion.bash
        COMP_LINE="storebench $1" COMP_WORDS=(storebench $1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_storebench 2>/dev/null # compopt objects to a call without a terminal.
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    return output(unpacked, "bash", "-c", script, "bash", typed).lines().toList();
  }

  private static Attributes manifest(Path folder) throws IOException {
    try (JarFile jar = new JarFile(folder.resolve("storebench.jar").toFile())) {
      return jar.getManifest().getMainAttributes();
    }
  }

  private static String output(Path folder, String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
