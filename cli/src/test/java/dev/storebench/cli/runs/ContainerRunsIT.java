package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static dev.storebench.cli.runs.Podman.ARCHITECTURE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs in containers, whose own addresses storebench cannot reach. */
class ContainerRunsIT {
  private static final String LOAD =
      """
      workload: ycsb-a
      records: 200
      rate: 50
      connections: 4
      warmup: 1s
      timeout: 3s
      slo: {p99: 1s}
      recovery: {settle: 1s}
      """;
  private static final String FOREIGN = ARCHITECTURE.equals("amd64") ? "arm64" : "amd64";

  @TempDir static Path engine;
  private static Podman podman;

  @TempDir Path home;

  @BeforeAll
  static void startPodman() throws Exception {
    podman = new Podman(engine);
    List<Path> redis = List.of(Launched.requireServer("redis").program("redis-server"));
    podman.image("redis:8", ARCHITECTURE, redis);
    podman.image("redis:1", FOREIGN, redis);
    podman.image("alpine:3", ARCHITECTURE, List.of());
  }

  @AfterAll
  static void stopPodman() throws IOException {
    if (podman != null) {
      podman.close();
    }
  }

  @Test
  void sentinelFailsOverFromAKilledAndFromACutOffPrimary() throws Exception {
    String suite =
        """
        duration: 19s
        stores:
          - {type: redis, image: "redis:8", nodes: 3, failure-timeout: 1s, memory: 256mb, cpus: 0.5}
        faults:
          - {at: 3s, do: kill, for: 4s}
          - {at: 12s, do: partition, for: 5s}
        """;
    try (Launched run = launch(podman.besideProcesses(home), suite)) {
      run.awaitLine("measuring");
      List<String> limits = new ArrayList<>();
      for (String id : podman.ask("ps", "--quiet")) {
        limits.addAll(
            podman.ask("inspect", "-f", "{{.HostConfig.Memory}} {{.HostConfig.NanoCpus}}", id));
      }
      JsonNode trial = trial(leavesNothing(run, 0), "redis");

      assertThat(limits).filteredOn("268435456 500000000"::equals).hasSize(3);
      assertThat(number(trial, "/syncCost/p50Ms")).isPositive();
      assertThat(trial.at("/syncCost/fileSystem").asText())
          .isEqualTo(Files.getFileStore(engine).type());
      assertThat(trial.get("hosting").asText()).isEqualTo("container");
      assertThat(trial.at("/profile/settings").toString())
          .contains("Podman", "redis:8, id ", "256 MiB of memory and 0.5 cores", "134217728");
      assertThat(number(trial, "/probe/acknowledged")).isGreaterThan(100);
      assertThat(number(trial, "/probe/lost")).isZero();
      for (JsonNode fault : trial.get("faults")) {
        double promotedS = number(fault, "/promotions/0/atS") - number(fault, "/atS");
        assertThat(promotedS).isBetween(0.9, 4.5);
        assertThat(number(fault, "/writeOutageS")).isGreaterThan(promotedS - 0.2);
      }
      assertThat(number(trial, "/faults/0/readOutageS")).isGreaterThan(0.9);
      assertThat(trial.at("/resources/notes").toString())
          .contains("768 MiB that the containers may use")
          .doesNotContain("own account");
      assertThat(number(trial, "/resources/users/1/usage/cpuCores")).isPositive();
    }
  }

  @Test
  void eachFaultOnOneNodeDoesWhatItDoesToAProcess() throws Exception {
    String suite =
        """
        duration: 4s
        stores:
          - {name: paused, type: redis, host: container, faults: [{at: 1s, do: pause, for: 1s}]}
          - {name: isolated, type: redis, cpus: 1, faults: [{at: 1s, do: isolate, for: 1s}]}
          - name: restarted
            type: redis
            host: container
            faults: [{at: 1s, do: loss, share: 30%, for: 1s}, {at: 3s, do: stop, for: 500ms}]
          - {name: wiped, type: redis, version: 1, faults: [{at: 1s, do: wipe, for: 500ms}]}
          - {name: empty, type: redis, image: "alpine:3"}
        """;
    try (Launched run = launch(podman.besidePorts(), suite)) {
      JsonNode result = leavesNothing(run, 3);

      JsonNode paused = trial(result, "paused");
      assertThat(number(paused, "/faults/0/outageS")).isBetween(0.9, 1.4);
      assertThat(paused.at("/resources/notes").toString()).contains("cannot see the containers'");
      // TCP sends again after 0.2, 0.6 and 1.4 s.
      assertThat(number(trial(result, "isolated"), "/faults/0/outageS")).isBetween(0.9, 2.2);
      JsonNode restarted = trial(result, "restarted");
      assertThat(restarted.path("cause").asText()).doesNotContain("dropped no packet");
      assertThat(number(restarted, "/loaded/lost")).isZero();
      assertThat(run.folder().resolve("trials"))
          .isDirectoryRecursivelyContaining(ContainerRunsIT::logsACleanStop);
      // No Redis 1 is at hand, so it ran in a container without being told to.
      JsonNode wiped = trial(result, "wiped");
      assertThat(number(wiped, "/loaded/lost")).isEqualTo(200);
      assertThat(wiped.get("warnings").findValuesAsText("code")).contains("emulated-image");
      assertThat(trial(result, "empty").get("cause").asText())
          .contains("the image alpine:3 cannot be used: it has no redis-server");
    }
  }

  private static boolean logsACleanStop(Path file) {
    return file.endsWith("redis-1.log") && contentOf(file.toFile()).contains("Received SIGTERM");
  }

  @Test
  void everyOtherRecipeSurvivesTheLossOfANode() throws Exception {
    StoreSettings patroni =
        StoreSettings.of("postgres")
            .withReplication(new Replication("patroni", 3, null, null, null, null));
    Installation postgres = Launched.requireServer(patroni);
    podman.image(
        "postgres:18",
        ARCHITECTURE,
        List.of(postgres.program("postgres"), postgres.program("etcd")));
    podman.image(
        "mongo:8", ARCHITECTURE, List.of(Launched.requireServer("mongodb").program("mongod")));
    Installation cassandra = Launched.requireServer("cassandra");
    podman.image(
        "cassandra:5.0",
        ARCHITECTURE,
        Stream.concat(Stream.of(cassandra.program("java")), cassandra.jars().stream()).toList());
    String suite =
        """
        duration: 13s
        stores:
          - {name: cluster, type: redis, host: container, topology: cluster, failure-timeout: 1s}
          - {type: postgres, host: container, faults: [{at: 2s, do: kill, for: 1s}]}
          - {name: patroni, type: postgres, host: container, nodes: 3, failure-timeout: 5s,
             faults: [{at: 2s, do: kill}]}
          - {type: mongodb, host: container, nodes: 3, memory: 1gb, failure-timeout: 2s}
          - {type: cassandra, host: container, nodes: 2, replicas: 2, acknowledge: one,
             read-from: any, memory: 1gb, faults: [{at: 2s, do: kill, node: 2, for: 1s}]}
        faults: [{at: 2s, do: kill, for: 8s}]
        """;
    try (Launched run = launch(podman.besidePorts(), suite)) {
      JsonNode result = leavesNothing(run, 0);

      assertThat(result.get("trials"))
          .hasSize(5)
          .allSatisfy(
              trial -> {
                assertThat(number(trial, "/probe/acknowledged")).isGreaterThan(15);
                assertThat(number(trial, "/loaded/lost")).isZero();
              });
      for (String store : List.of("cluster", "patroni", "mongodb")) {
        assertThat(number(trial(result, store), "/faults/0/promotions/0/atS")).isGreaterThan(2);
        assertThat(number(trial(result, store), "/probe/lost")).isZero();
      }
      assertThat(trial(result, "cassandra").at("/resources/notes").toString())
          .contains("whole mebibytes");
      assertThat(number(trial(result, "cassandra"), "/faults/0/redundancyS")).isGreaterThan(1);
    }
  }

  @Test
  void aKilledRunLeavesNoContainer() throws Exception {
    String suite = "duration: 5m\nstores: [{type: redis, host: container}]\n";
    try (Launched run = launch(podman.besidePorts(), suite)) {
      run.awaitLine("warming up");
      assertThat(podman.ask("ps", "--quiet")).hasSize(1);

      run.signal("KILL");

      podman.awaitNoContainer();
      // Testcontainers' reaper would remove it, and cannot be pulled here.
      podman.ask("network", "prune", "--force");
    }
  }

  @Test
  void doctorFlagsAnEmulatedImageAndAPlanThatTheEngineCannotHold() throws Exception {
    Files.writeString(
        home.resolve("suite.yaml"),
        """
        stores:
          - {name: huge, type: redis, host: container, nodes: 3, memory: 4tb}
          - {name: wide, type: redis, cpus: 1024}
          - {name: old, type: redis, image: "redis:1", memory: 64mb}
        """);
    try (Launched doctor =
        Launched.behind(podman.besidePorts(), home, podman.environment(), "doctor", "suite.yaml")) {
      assertThat(doctor.status()).as(doctor.output()).isEqualTo(3);
      assertThat(doctor.output())
          .containsPattern("engine +ready +Podman")
          .containsPattern("too large +Its containers may use 12288.0 GiB")
          .containsPattern("too large +Its cpus are more than")
          .containsPattern("old +emulated +The image redis:1 is for " + FOREIGN)
          .containsPattern("fits +1 node, each with 64 MiB");
    }
  }

  @Test
  void withoutAnEngineASuiteWithContainersIsRefusedBeforeItStarts() throws Exception {
    Map<String, String> environment = new HashMap<>(podman.environment());
    environment.put("DOCKER_HOST", "unix://" + home.resolve("absent.sock"));
    environment.put("STOREBENCH_HOST", "container");
    // Podman's mount namespace has an empty /run, so no engine of this machine is found either.
    try (Launched run =
        Launched.behind(
            podman.besideProcesses(home), home, environment, "run", "--store", "redis")) {
      assertThat(run.status()).as(run.output()).isEqualTo(2);
      assertThat(run.output())
          .contains("redis runs in containers, and no container engine answers");
    }
  }

  private Launched launch(List<String> entry, String suite) throws IOException {
    Files.writeString(home.resolve("suite.yaml"), LOAD + suite);
    return Launched.behind(entry, home, podman.environment(), "run", "suite.yaml", "--out", "run");
  }

  private static JsonNode leavesNothing(Launched run, int status) throws Exception {
    JsonNode result = run.exits(status);
    podman.awaitNoContainer();
    assertThat(podman.ask("network", "ls", "--quiet")).containsExactly("podman");
    return result;
  }
}
