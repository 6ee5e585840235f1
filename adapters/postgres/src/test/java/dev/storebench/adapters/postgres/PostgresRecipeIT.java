package dev.storebench.adapters.postgres;

import static dev.storebench.adapters.postgres.Server.HOSTED;
import static dev.storebench.adapters.postgres.Server.LAYOUT;
import static dev.storebench.adapters.postgres.Server.PATIENT;
import static dev.storebench.adapters.postgres.Server.REQUESTS;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Nodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class PostgresRecipeIT {
  @TempDir Path folder;

  @Test
  void serverTakesItsSettingsShutsOutTheSuperuserAndKeepsNoSharedMemory() throws Exception {
    StoreSettings settings =
        HOSTED
            .withMemory(128 << 20)
            .withServer(Map.of("Work_Mem", "8MB", "cluster_name", "it's \\ #1"))
            .withClient(Map.of("prepareThreshold", "1"));
    String segment;
    try (Nodes nodes = Nodes.start(new PostgresRecipe(), settings, folder);
        Store store = open(settings, nodes)) {
      assertThat(Server.settings(store.describe()))
          .containsEntry("shared_buffers", "32MB")
          .containsEntry("work_mem", "8MB")
          .containsEntry("cluster_name", "it's \\ #1")
          .containsEntry("client prepareThreshold", "1")
          .containsEntry("client TLS", "off");
      assertThatThrownBy(
              () -> DriverManager.getConnection(nodes.deployment().url() + "&user=postgres"))
          .hasMessageContaining("no pg_hba.conf entry");
      segment = Files.readAllLines(lockFile(nodes)).get(6).strip().replaceAll(" +", " +");
    }
    Path segments = Path.of("/proc/sysvipc/shm");
    Server.eventually(
        "the segment is gone",
        () ->
            !Files.exists(segments)
                || Files.readAllLines(segments).stream()
                    .noneMatch(row -> row.matches(" *" + segment + " .*")));
  }

  @Test
  void nodeNeedsNoUserNamespaceIgnoresTheCallersEnvironmentAndStopsThoughAClientStays()
      throws Exception {
    Path tools = Files.createDirectory(folder.resolve("tools"));
    Path unshare = Files.writeString(tools.resolve("unshare"), "#!/bin/sh\nexit 1\n");
    Files.setPosixFilePermissions(unshare, fromString("rwxr-xr-x"));
    try (Nodes nodes = Nodes.start(new PostgresRecipe(), HOSTED, folder)) {
      Recipe.Node node = nodes.deployment().nodes().get(0);
      nodes.wipe(node);
      assertThat(node.folder().resolve("data")).doesNotExist();
      ProcessBuilder builder =
          new ProcessBuilder(node.command())
              .directory(node.folder().toFile())
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("log").toFile());
      builder.environment().put("PATH", tools + ":" + System.getenv("PATH"));
      builder.environment().putAll(Map.of("LC_ALL", "xx_XX.EUC-JP", "PGDATESTYLE", "nonsense"));
      Process process = builder.start();
      try {
        Server.eventually("it serves", () -> !process.isAlive() || nodes.deployment().serves(node));
        assertThat(process.isAlive()).as(Files.readString(folder.resolve("log"))).isTrue();
        try (Store store = open(HOSTED, nodes)) {
          store.create();
          store.load(List.of(REQUESTS.insert("a", "1")));
          store.settle();
          assertThat(Answer.to(REQUESTS.read("a"), store)).hasSize(1);
          process.destroy();
          assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        }
        assertThat(process.exitValue()).isZero();
        assertThat(folder.resolve("log")).content().contains("fast shutdown", "is shut down");
        assertThat(lockFile(nodes)).doesNotExist();
      } finally {
        process.destroy();
      }
    }
  }

  private static Store open(StoreSettings settings, Nodes nodes) throws Exception {
    String url = nodes.deployment().url();
    return new PostgresAdapter()
        .open(new Target(settings, url, "storebench_1", LAYOUT, 2, PATIENT));
  }

  private static Path lockFile(Nodes nodes) {
    return nodes.deployment().nodes().get(0).folder().resolve("data/postmaster.pid");
  }
}
