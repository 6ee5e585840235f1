package dev.storebench.adapters.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.Usage;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The contract of YCSB's binding {@code jdbc}, on the tables that its users make. */
public abstract class YcsbJdbcContract extends YcsbContract {
  /** A URL of a second database, for a second shard. */
  protected abstract String otherUrl() throws Exception;

  @Override
  protected final Writes writes() {
    return Writes.REFUSES_BOTH;
  }

  @Override
  protected final void plant(String table, Map<String, Map<String, String>> records)
      throws SQLException {
    execute(
        "CREATE TABLE %s (FIELD2 TEXT, YCSB_KEY CHAR(40) PRIMARY KEY, FIELD0 VARCHAR(9), FIELD1 TEXT, FIELD3 TEXT)"
            .formatted(table));
    String sql = "INSERT INTO " + table + " (YCSB_KEY,field0,field1,field2) VALUES(?,?,?,?)";
    try (Connection connection = connect(url());
        PreparedStatement insert = connection.prepareStatement(sql)) {
      for (var record : records.entrySet()) {
        insert.setString(1, record.getKey());
        for (int field = 0; field < 3; field++) {
          insert.setString(field + 2, record.getValue().get("field" + field));
        }
        insert.executeUpdate();
      }
    }
  }

  @Override
  protected final Map<String, String> dig(String table, String key) throws SQLException {
    return dig(url(), table, key);
  }

  private Map<String, String> dig(String url, String table, String key) throws SQLException {
    try (Connection connection = connect(url);
        PreparedStatement read =
            connection.prepareStatement("SELECT * FROM " + table + " WHERE YCSB_KEY = ?")) {
      read.setString(1, key);
      try (ResultSet row = read.executeQuery()) {
        // A cast, so that bytes in place of text fail.
        return row.next()
            ? fields(
                (String) row.getObject("field0"),
                (String) row.getObject("field1"),
                (String) row.getObject("field2"))
            : Map.of();
      }
    }
  }

  @Test
  final void aKeysHashPicksItsShard() throws Exception {
    List<String> urls = List.of(url(), otherUrl());
    try (Store store = open("sharded", Map.of("db.url", String.join(";", urls)))) {
      store.create();
      store.insert(REQUESTS.insert("user6284781860667377211", "a", "b", "c"));
      store.load(
          List.of(
              REQUESTS.insert("user1", "a", "b", "c"), REQUESTS.insert("user2", "a", "b", "c")));
      assertThat(Answer.to(REQUESTS.read("user1"), store)).hasSize(1);
      assertThat(Answer.to(REQUESTS.read("user2"), store)).hasSize(1);
    }
    for (String key : List.of("user6284781860667377211", "user1", "user2")) {
      int shard = key.hashCode() & 1;
      assertThat(dig(urls.get(shard), "sharded", key)).isNotEmpty();
      assertThat(dig(urls.get(1 - shard), "sharded", key)).isEmpty();
    }
  }

  @Test
  final void aTablesNameStaysText() throws Exception {
    try (Store store = open("My \"t\"; {columns} '? --", Map.of())) {
      store.create();
      store.insert(REQUESTS.insert("user1", "a", "b", "c"));
      assertThat(store.describe().durability()).isNotNull();
      assertThat(store.usage().get(0).figures()).containsKey(Usage.Figure.DISK_BYTES);
    }
    assertThat(dig("\"My \"\"t\"\"; {columns} '? --\"", "user1")).isNotEmpty();
  }

  @Test
  final void aMissingColumnIsNamedBeforeAnyRequest() throws Exception {
    execute("CREATE TABLE narrow (YCSB_KEY VARCHAR(255) PRIMARY KEY, FIELD0 TEXT, FIELD1 TEXT)");
    try (Store store = open("narrow", Map.of())) {
      assertThatThrownBy(store::create).hasMessageContaining("field2");
    }
  }

  @Test
  final void deferredCommitsAreWarnedOf() {
    assertThat(binding().read(with(Map.of("jdbc.fetchsize", "10"))).warnings()).isEmpty();
    assertThat(binding().read(with(Map.of("jdbc.autocommit", "false"))).warnings())
        .singleElement()
        .asString()
        .startsWith("jdbc.autocommit");
    assertThat(binding().serves(Map.of("db.url", "jdbc:mysql://127.0.0.1/ycsb"))).isFalse();
  }

  protected final void execute(String sql) throws SQLException {
    try (Connection connection = connect(url());
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.execute();
    }
  }

  protected final String url() {
    return requireNonNull(properties().get("db.url"));
  }

  private Connection connect(String url) throws SQLException {
    return DriverManager.getConnection(
        url, properties().getOrDefault("db.user", ""), properties().getOrDefault("db.passwd", ""));
  }
}
