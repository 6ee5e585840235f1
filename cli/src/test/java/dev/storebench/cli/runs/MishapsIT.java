package dev.storebench.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.cli.runs.TroubledAdapter.Deed;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mishap ends its trial with a cause, spares the finished trial, and leaves nothing. */
class MishapsIT {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({
    "open, THROW, Could not open the store: java.lang.IllegalStateException: the adapter is broken",
    "load, LACK_A_CLASS, Could not load the records: java.lang.NoClassDefFoundError: org/example/Driver",
    "update, LACK_A_CLASS, NoClassDefFoundError: org/example/Driver",
    "update, HOARD, its JVM ran out of memory"
  })
  void brokenAdapterFailsItsTrialWithTheCause(String call, Deed deed, String cause)
      throws Exception {
    try (Launched run =
        SecondTrial.start(home, "troubled", TroubledAdapter.environment(home, call, deed))) {
      assertSecondFailed(run, cause);
    }
  }

  @ParameterizedTest
  @CsvSource({"THROW, adapter-error", "WAIT, timeout"})
  void updatesThatThrowOrNeverReturnCountAsUnknown(Deed deed, String errorClass) throws Exception {
    try (Launched run =
        SecondTrial.start(home, "troubled", TroubledAdapter.environment(home, "update", deed))) {
      JsonNode trial = Launched.trial(run.exits(0), "troubled");
      assertThat(Launched.number(trial, "/requests/scheduled")).isEqualTo(150);
      assertThat(Launched.number(trial, "/requests/unknown")).isPositive();
      assertThat(Launched.number(trial, "/requests/failed")).isZero();
      assertThat(trial.get("errors").toString()).contains(errorClass);
      run.leavesNothingOf(List.of());
    }
  }

  @Test
  void portTakenWhileItsNodeIsDownFailsTheTrialWithTheServersWords() throws Exception {
    OwnRedis.require();
    String store = "{type: redis, faults: [{at: 1s, do: kill}]}";
    try (Launched run = SecondTrial.start(home, store, Map.of(), "--duration=3s")) {
      run.awaitLine("s: kill");
      // Holding storebench still keeps the node down until its port is taken.
      run.signal("STOP");
      List<ProcessHandle> processes = run.descendants();
      Matcher port =
          Pattern.compile("port=(\\d+)")
              .matcher(Files.readString(run.folder().resolve("trials/002-redis/logs/redis-1.log")));
      assertThat(port.find()).isTrue();
      try (ServerSocket thief =
          new ServerSocket(Integer.parseInt(port.group(1)), 1, InetAddress.getLoopbackAddress())) {
        assertThat(thief.isBound()).isTrue();
        run.signal("CONT");
        assertSecondFailed(run, "Address already in use");
      }
      run.leavesNothingOf(processes);
    }
  }

  @Test
  void fullDataDiskFailsTheTrialInsteadOfBlamingTheStore() throws Exception {
    Launched.requireNetwork();
    // The filler goes into the scratch folder, once the second trial measures.
    String fill = "cat /dev/zero > $(echo d/sb-*)/filler; true";
    String store = "{type: sqlite, faults: [{at: 1s, do: command, run: '" + fill + "'}]}";
    try (Launched run = SecondTrial.start(onSmallDisk("d", "64m", ":"), home, store, Map.of())) {
      assertSecondFailed(run, "The disk with the store's data is full.");
    }
  }

  @Test
  void nearlyFullDataDiskIsWarnedOf() throws Exception {
    Launched.requireNetwork();
    try (Launched run = SecondTrial.start(onSmallDisk("d", "64m", ":"), home, "sqlite", Map.of())) {
      JsonNode result = run.exits(0);
      assertThat(Launched.trial(result, "sqlite").get("warnings").findValuesAsText("code"))
          .contains("disk-nearly-full");
    }
  }

  @Test
  void fullRunFolderEndsTheRunWhichCanThenBeResumed() throws Exception {
    Launched.requireNetwork();
    // Only the first time: the resumed run has no small disk.
    String fill = "test -e filled || cat /dev/zero > run/filler; touch filled";
    String store = "{type: sqlite, faults: [{at: 1s, do: command, run: '" + fill + "'}]}";
    List<String> entry = onSmallDisk("run", "1m", "rm run/filler; cp -r run kept");
    try (Launched run = SecondTrial.start(entry, home, store, Map.of())) {
      assertThat(run.status()).isEqualTo(3);
      assertThat(run.output())
          .contains("No space left on device", "storebench run --resume run")
          .doesNotContain("\tat ");
      run.leavesNothingOf(List.of());
    }
    Files.move(home.resolve("kept"), home.resolve("run"), StandardCopyOption.REPLACE_EXISTING);
    try (Launched resumed = Launched.command(home, "run", "suite.yaml", "--resume", "run")) {
      JsonNode result = resumed.exits(0);
      SecondTrial.assertTheFirstIsWhole(result);
      assertThat(resumed.output()).contains("resuming after");
    }
  }

  /** Runs storebench in a mount namespace in which one folder is a disk of that size. */
  private List<String> onSmallDisk(String folder, String size, String afterwards)
      throws IOException {
    Files.createDirectories(home.resolve(folder));
    String script = "mount -t tmpfs -o size=%s none %s && \"$@\"; status=$?; %s; exit $status";
    return List.of(
        "unshare",
        "--map-root-user",
        "--mount",
        "bash",
        "-c",
        script.formatted(size, folder, afterwards),
        "bash");
  }

  private static void assertSecondFailed(Launched run, String cause) throws Exception {
    JsonNode result = run.exits(3);
    SecondTrial.assertTheFirstIsWhole(result);
    assertThat(result.at("/trials/1/status").asText()).isEqualTo("failed");
    assertThat(result.at("/trials/1/cause").asText()).contains(cause);
    run.leavesNothingOf(List.of());
  }
}
