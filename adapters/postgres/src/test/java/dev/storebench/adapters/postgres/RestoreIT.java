package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Operator;
import dev.storebench.adapters.api.Procedures;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Nodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One backup of a server that was wiped before, and is idle from the chosen moment on. */
@Timeout(120)
class RestoreIT {
  private static final StoreSettings SETTINGS =
      Server.HOSTED.withMemory(128 << 20).withDrills(List.of(Drill.POINT_IN_TIME));

  @TempDir static Path shared;
  private static Path backup;
  private static Path table;
  private static Instant until;

  @TempDir Path folder;

  @BeforeAll
  static void backUp() throws Exception {
    backup = Files.createDirectory(shared.resolve("it's a backup"));
    Path root = Files.createDirectory(shared.resolve("100% nodes"));
    try (Nodes nodes = Nodes.start(new PostgresRecipe(), SETTINGS, root)) {
      Procedures procedures = nodes.deployment().procedures();
      Operator operator = nodes.operator();
      // This archives files whose names the next server uses again.
      Path earlier = Files.createDirectory(shared.resolve("earlier"));
      procedures.backUp(earlier, operator);
      procedures.addLog(earlier, operator);
      nodes.wipe(nodes.deployment().nodes().get(0));
      nodes.restart();
      try (Connection connection = DriverManager.getConnection(nodes.deployment().url())) {
        Client.execute(connection, "CREATE UNLOGGED TABLE own AS SELECT 'before' AS word");
        assertThatThrownBy(() -> procedures.backUp(backup, operator))
            .hasMessageEndingWith("unlogged tables: own");
        Client.execute(connection, "ALTER TABLE own SET LOGGED");
        String file = Client.column(connection, "SELECT pg_relation_filepath('own')").get(0);
        table = backup.resolve("base").resolve(file);
        procedures.backUp(backup, operator);
        Client.execute(connection, "INSERT INTO own VALUES ('after')");
      }
      until = Instant.now();
      procedures.addLog(backup, operator);
    }
  }

  @Test
  void backupEndsAtItsOwnEnd() throws Exception {
    assertThat(words(null)).containsExactly("before");
  }

  @Test
  void logReachesPastAMomentAfterTheLastWrite() throws Exception {
    assertThat(words(until)).containsExactly("before", "after");
  }

  @Test
  void missingTableFailsTheCheck() throws Exception {
    assertFailsWithout(table, null, "is present in the manifest but not on disk");
  }

  @Test
  void missingLogFailsTheRecovery() throws Exception {
    try (Stream<Path> files = Files.list(backup.resolve("log"))) {
      Path last = files.max(Path::compareTo).orElseThrow();
      assertFailsWithout(last, until, "recovery ended before configured recovery target");
    }
  }

  private void assertFailsWithout(Path file, Instant moment, String words) throws Exception {
    Path aside = Files.move(file, folder.resolve("aside"));
    try {
      assertThatThrownBy(() -> words(moment)).hasMessageContaining(words);
    } finally {
      Files.move(aside, file);
    }
  }

  private List<String> words(Instant moment) throws Exception {
    try (Nodes nodes = RestoredNodes.start(SETTINGS, backup, moment, folder);
        Connection connection = DriverManager.getConnection(nodes.deployment().url())) {
      assertThat(Client.column(connection, Sql.READ_ONLY.template())).containsExactly("off");
      return Client.column(connection, "TABLE own");
    }
  }
}
