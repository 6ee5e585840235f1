package dev.storebench.adapters.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.testkit.YcsbJdbcContract;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YcsbSqliteTest extends YcsbJdbcContract {
  @TempDir Path folder;

  @Override
  protected Adapter adapter() {
    return new SqliteAdapter();
  }

  @Override
  protected Map<String, String> properties() {
    return Map.of(
        "db.driver", "org.sqlite.JDBC", "db.url", "jdbc:sqlite:" + folder.resolve("a b.db"));
  }

  @Override
  protected String otherUrl() {
    return "jdbc:sqlite:" + folder.resolve("c d.db").toUri() + "?mode=rwc";
  }

  @Override
  protected List<Map.Entry<String, String>> mistakes() {
    return List.of(
        Map.entry("db.url", "jdbc:sqlite::memory:"),
        Map.entry("db.url", url() + "?jornal_mode=wal"),
        Map.entry("db.url", url() + "?synchronous=ful"),
        Map.entry("db.url", url() + ";password=hunter2"),
        Map.entry("db.driver", "org.h2.Driver"),
        Map.entry("db.batchsize", "many"),
        Map.entry("jdbc.fetchsize", "1.5"),
        Map.entry("jdbc.autocommit", "ture"));
  }

  @Test
  void pragmasAreTheDriversOrTheUrls() throws Exception {
    try (Store store = open("t", Map.of())) {
      assertThat(store.describe().settings())
          .contains(
              new Profile.Setting("journal_mode", "delete"),
              new Profile.Setting("synchronous", "full"),
              new Profile.Setting("busy_timeout", "30000"));
    }
    String url = url() + "?journal_mode=WAL&synchronous=OFF&busy_timeout=7";
    try (Store store = open("t", Map.of("db.url", url))) {
      assertThat(store.describe().durability()).isEqualTo(Durability.NONE);
      assertThat(store.describe().settings())
          .contains(
              new Profile.Setting("journal_mode", "wal"), new Profile.Setting("busy_timeout", "7"));
    }
  }
}
