package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.engine.plan.Adapters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every operation on every store, with each server standing for a user's own. */
class EveryStoreIT {
  private static final String LOAD =
      """
      records: 1003
      rate: 100
      warmup: 0s
      duration: 1s
      timeout: 30s
      stores: ['%s']
      """;

  /** A store lays its data out anew for scans and for expiry, so each has a trial of its own. */
  private static final String WORKLOADS =
      """
      workload:
        - name: all-but-scans
          keys: latest
          mix: {read: 2, update: 1, insert: 1, read-modify-write: 1,
                append: 1, range: 1, increment: 1, total: 1}
          series: {count: 10}
        - ycsb-e
        - {name: expiring, ttl: 1h, mix: {read: 3, upsert: 1, update: 1, scan: 1, delete: 1}}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @SideBySide
  @ValueSource(strings = {"rocksdb", "sqlite"})
  void embeddedStoreFailsNoRequest(String type) throws Exception {
    runsEveryOperation(type);
  }

  @ParameterizedTest
  @SideBySide
  @ValueSource(strings = {"redis", "postgres", "mongodb", "cassandra"})
  void serverFailsNoRequestAndCountsWhatStorebenchDoes(String type) throws Exception {
    Recipe recipe = Adapters.installed().ofType(type).flatMap(Adapter::recipe).orElseThrow();
    try (Nodes nodes = Nodes.start(new Hasty(recipe), StoreSettings.of(type), home("nodes"))) {
      String url = nodes.deployment().url();
      runsEveryOperation(url);

      Path home = home("kept");
      Files.writeString(home.resolve("suite.yaml"), LOAD.formatted(url));
      String namespace =
          Launched.output(home, 0, "load", "suite.yaml")
              .replaceAll("(?s).*(storebench_kept_\\w+).*", "$1");
      ServerCounts before = ServerCounts.of(type, url, namespace);
      try (Launched run = Launched.suite(home, LOAD.formatted(url))) {
        JsonNode trial = trial(run.exits(0), type);
        assertThat(number(trial, "/load/records")).isZero();
        assertThat(number(trial, "/kept/checked")).isEqualTo(1003);
        // Cassandra's whole mebibytes are too coarse for so little data.
        assertThat(trial.at("/resources/notes").toString())
            .contains(type.equals("cassandra") ? "whole mebibytes" : "On disk is");
        ServerCounts expected =
            before.plus(
                1003 + (long) number(trial, "/operations/read/requests/ok"),
                (long) number(trial, "/operations/update/requests/ok"));
        // Postgres adds a connection's counts a moment after it has closed.
        Launched.await(
            "the counts", () -> ServerCounts.of(type, url, namespace).reads() >= expected.reads());
        assertThat(ServerCounts.of(type, url, namespace)).isEqualTo(expected);
      }
      // The trials have left nothing else to remove.
      assertThat(Launched.output(home, 0, "clean", "suite.yaml"))
          .contains("removed " + namespace)
          .containsOnlyOnce("removed ");
      assertThat(Launched.output(home, 0, "clean", "suite.yaml")).contains("nothing");
    }
  }

  private void runsEveryOperation(String store) throws Exception {
    try (Launched run = Launched.suite(home("all"), WORKLOADS + LOAD.formatted(store))) {
      JsonNode trials = run.exits(0).get("trials");
      assertThat(trials).hasSize(3).allSatisfy(EveryStoreIT::assertAllOk);
      assertThat(trials).map(trial -> trial.get("operations").size()).containsExactly(8, 2, 5);
      for (JsonNode trial : trials) {
        assertThat(trial.get("operations")).allMatch(each -> number(each, "/requests/ok") > 0);
      }
      assertThat(number(trials.get(2), "/hitRatio")).isGreaterThan(0.8);
    }
  }

  static void assertAllOk(JsonNode trial) {
    assertThat(number(trial, "/requests/ok"))
        .as("%s", trial.get("errors"))
        .isPositive()
        .isEqualTo(number(trial, "/requests/scheduled"));
  }

  private Path home(String name) throws Exception {
    return Files.createDirectory(folder.resolve(name));
  }

  /** The recipe, with options that only a server on the JVM has a file for. */
  private record Hasty(Recipe recipe) implements Recipe {
    @Override
    public List<Software> software() {
      return recipe.software();
    }

    @Override
    public Deployment prepare(StoreSettings settings, Site site) throws IOException {
      Deployment deployment = recipe.prepare(settings, site);
      Path options = deployment.nodes().get(0).folder().resolve("jvm.options");
      if (Files.exists(options)) {
        Files.write(options, Launched.HASTY, APPEND);
        // Only a node that is killed needs each change of its schema flushed.
        Files.writeString(options, "-Dcassandra.test.flush_local_schema_changes=false\n", APPEND);
      }
      return deployment;
    }
  }
}
