package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.faults.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs whose nodes have network namespaces of their own. */
class NetworkRunsIT {
  private static final String LOAD =
      """
      workload: ycsb-a
      records: 500
      rate: 200
      warmup: 1s
      timeout: 300ms
      slo: {p99: 250ms}
      recovery: {settle: 2s}
      """;
  private static final String CUT_FOR_GOOD =
      LOAD + "duration: 10m\nstores: [{type: redis, nodes: 3}]\nfaults: [{at: 1s, do: partition}]";

  @TempDir Path home;

  @BeforeEach
  void require() throws InterruptedException {
    OwnRedis.require();
    Launched.requireNetwork();
  }

  @Test
  void isolatedNodeIsDownForThatLongAndLosesNothing() throws Exception {
    String suite = LOAD + "duration: 13s\nstores: [redis]\nfaults: {at: 3s, do: isolate, for: 3s}";
    try (Launched run = Launched.suite(home, suite)) {
      run.awaitLine("s: isolate redis-1");
      List<ProcessHandle> processes = run.descendants();

      JsonNode trial = trial(run.exits(0), "redis");

      assertThat(number(trial, "/faults/0/outageS")).isBetween(2.5, 5.0);
      assertThat(number(trial, "/requests/ok")).isGreaterThan(1000);
      assertThat(number(trial, "/probe/lost")).isZero();
      // The node's namespace sends what the clients' receives: 100 records of 1,000 bytes a second.
      double sent = number(trial, "/resources/users/1/usage/networkOutBytesPerS");
      assertThat(sent).isBetween(90_000.0, 200_000.0);
      assertThat(number(trial, "/resources/users/0/usage/networkInBytesPerS"))
          .isBetween(0.9 * sent, 1.1 * sent);
      run.leavesNothingOf(processes);
    }
  }

  @Test
  void sigkillUnderAPartitionLeavesNoProcessAndSoNoNamespace() throws Exception {
    try (Launched run = Launched.suite(home, CUT_FOR_GOOD)) {
      run.awaitLine("s: partition");
      List<ProcessHandle> processes = run.descendants();
      // The machine's own, the bridge's, the clients' and one for each node.
      assertThat(processes.stream().map(NetworkRunsIT::namespace).distinct())
          .filteredOn(name -> !name.isEmpty())
          .hasSize(6);

      run.signal("KILL");

      run.leavesNothingOf(processes);
    }
  }

  @Test
  void nextRunSparesAFolderInUseAndSweepsOneThatNoKeeperCouldRemove() throws Exception {
    Path data = home.resolve("d");
    try (Launched run = Launched.suite(home, CUT_FOR_GOOD)) {
      run.awaitLine("s: partition");
      Path foreign = Files.createDirectory(data.resolve("sb-not-ours"));
      Host.open(data).close();
      assertThat(data.toFile().list()).hasSize(2);

      List<ProcessHandle> processes = run.descendants();
      List<String> freeze = new ArrayList<>(List.of("bash", "-c", "kill -STOP \"$@\"", "bash"));
      processes.forEach(process -> freeze.add(Long.toString(process.pid())));
      new ProcessBuilder(freeze).start().waitFor();
      processes.forEach(ProcessHandle::destroyForcibly);
      run.close();
      assertThat(data.toFile().list()).hasSize(2);

      // A process that is still dying, or was forked meanwhile, may write as the folder is removed.
      Launched.await(
          "a sweep",
          () -> {
            Host.open(data).close();
            return data.toFile().list().length == 1;
          });
      assertThat(data.toFile().listFiles()).containsExactly(foreign.toFile());
    }
  }

  @Test
  void checkSaysWhyWhereNamespacesAreForbidden() throws Exception {
    // The limit is that of the test's own user namespace.
    String script =
        "echo 0 > /proc/sys/user/max_user_namespaces && ../storebench check split-brain";
    Process check =
        new ProcessBuilder("unshare", "--user", "--map-root-user", "sh", "-c", script)
            .redirectErrorStream(true)
            .start();

    assertThat(new String(check.getInputStream().readAllBytes()))
        .contains("cannot be run on this machine: this user may not make network namespaces");
    assertThat(check.waitFor()).isEqualTo(2);
  }

  private static String namespace(ProcessHandle process) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/ns/net")).toString();
    } catch (IOException ended) {
      return "";
    }
  }
}
