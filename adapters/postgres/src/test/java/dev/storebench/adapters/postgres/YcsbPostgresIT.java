package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.testkit.YcsbJdbcContract;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class YcsbPostgresIT extends YcsbJdbcContract {
  @TempDir static Path folder;
  private static Server server;

  @BeforeEach
  void startOnce() throws Exception {
    if (server == null) {
      server = Server.start(Server.HOSTED, folder);
      server.execute(
          "CREATE ROLE ycsb LOGIN PASSWORD 'hunter2 '",
          "CREATE SCHEMA ycsb AUTHORIZATION ycsb",
          "CREATE SCHEMA other AUTHORIZATION ycsb",
          "CREATE SCHEMA shut",
          "CREATE UNLOGGED TABLE shut.t (YCSB_KEY text PRIMARY KEY, FIELD0 text, FIELD1 text, FIELD2 text)",
          "GRANT USAGE ON SCHEMA shut TO ycsb",
          "GRANT SELECT, INSERT ON shut.t TO ycsb");
    }
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Override
  protected Adapter adapter() {
    return new PostgresAdapter();
  }

  @Override
  protected Map<String, String> properties() {
    return Map.of(
        "db.url", "jdbc:postgresql://" + server.address() + "/postgres",
        "db.user", "ycsb",
        "db.passwd", "hunter2 ");
  }

  @Override
  protected String otherUrl() {
    return url() + "?currentSchema=other";
  }

  @Override
  protected List<Map.Entry<String, String>> mistakes() {
    return List.of(
        Map.entry("db.url", "jdbc:postgresql://ycsb:hunter2@127.0.0.1/ycsb"),
        Map.entry("db.url", url() + "?password=hunter2&sslmode=maybe"),
        Map.entry("db.driver", "com.mysql.jdbc.Driver"));
  }

  @Test
  void thePromiseIsThatOfTheTableAndTheSession() throws Exception {
    assertThat(durability("t", url())).isEqualTo(Durability.SYNC);
    assertThat(durability("t", url() + "?options=-c%20synchronous_commit=off"))
        .isEqualTo(Durability.ASYNC);
    // The account may not create tables in this schema.
    assertThat(durability("Shut.T", url())).isEqualTo(Durability.NONE);
  }

  @Test
  void aWrongPasswordFailsTheOpeningAndIsNotShown() {
    assertThatThrownBy(() -> open("t", Map.of("db.passwd", "hunter2")))
        .hasMessageContaining(server.address())
        .hasMessageNotContaining("hunter2");
  }

  private Durability durability(String table, String url) throws StoreException {
    try (Store store = open(table, Map.of("db.url", url))) {
      store.create();
      return store.describe().durability();
    }
  }
}
