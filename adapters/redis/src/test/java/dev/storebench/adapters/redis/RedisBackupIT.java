package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Nodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

@SuppressWarnings("NullAway.Init") // Set before each test.
class RedisBackupIT {
  private static final StoreSettings SETTINGS = StoreSettings.of("redis");

  private @TempDir Path folder;
  private @TempDir Path backup;
  private Nodes nodes;
  private Node node;

  @BeforeEach
  void start() throws Exception {
    nodes = Nodes.start(new RedisRecipe(), SETTINGS, folder);
    node = nodes.deployment().nodes().get(0);
  }

  @AfterEach
  void stop() {
    nodes.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void saveOrRewriteThatIsUnderWayIsNotTakenForTheBackup(boolean rewrite) throws Exception {
    try (Jedis server = new Jedis("127.0.0.1", RedisTopologyContract.port(node))) {
      server.set("early", "v");
      server.configSet("rdb-key-save-delay", "400000");
      assertThat(rewrite ? server.bgrewriteaof() : server.bgsave()).contains("started");
      server.configSet("rdb-key-save-delay", "0");
      server.set("just-in-time", "v");
    }
    backUp();
    assertThat(Files.readString(backup.resolve("dump.rdb"), ISO_8859_1)).contains("just-in-time");
  }

  @Test
  void saveThatFailsEndsTheDrill() throws Exception {
    Files.createDirectory(node.data().get(0).resolve("dump.rdb"));
    assertThatThrownBy(this::backUp).hasMessageContaining("rdb_last_bgsave_status:err");
  }

  @Test
  void snapshotThatIsCutShortStopsTheRestoredServer() throws Exception {
    backUp();
    Path dump = backup.resolve("dump.rdb");
    Files.write(dump, Arrays.copyOf(Files.readAllBytes(dump), (int) Files.size(dump) - 12));
    Recipe.Site site = new FolderSite(folder.resolve("restored"), Path.of(node.command().get(0)));
    Node fresh =
        new RedisRecipe().restore(SETTINGS, site, backup, null).deployment().nodes().get(0);

    nodes.launch(fresh);
    assertThatThrownBy(() -> nodes.await("its end", () -> false))
        .hasMessageContaining("Unexpected EOF reading RDB file");
  }

  private void backUp() throws Exception {
    nodes.deployment().procedures().backUp(backup, nodes.operator());
  }
}
