package dev.storebench.adapters.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.YcsbContract;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** YCSB's binding on a node that another test has started. */
abstract class YcsbCassandraContract extends YcsbContract {
  abstract SecuredNode node();

  @Override
  protected Adapter adapter() {
    return new CassandraAdapter();
  }

  @Override
  protected Map<String, String> properties() {
    return Map.of(
        "hosts",
        "127.0.0.1",
        "port",
        "" + node().port,
        "cassandra.username",
        SecuredNode.ADMIN,
        "cassandra.password",
        SecuredNode.ADMIN);
  }

  @Override
  protected Writes writes() {
    return Writes.WRITES_BOTH;
  }

  @Override
  protected List<Map.Entry<String, String>> mistakes() {
    return List.of(
        Map.entry("hosts", ""),
        Map.entry("hosts", "me:hunter2@127.0.0.1"),
        Map.entry("port", "0"),
        Map.entry("cassandra.keyspace", "a; DROP"),
        Map.entry("cassandra.password", ""),
        Map.entry("cassandra.readconsistencylevel", "ANY"),
        Map.entry("cassandra.writeconsistencylevel", "MOST"),
        Map.entry("cassandra.maxconnections", "0"),
        Map.entry("cassandra.readtimeoutmillis", "1s"),
        Map.entry("cassandra.useSSL", "on"));
  }

  @Override
  protected void plant(String table, Map<String, Map<String, String>> records) {
    node()
        .run(
            "CREATE KEYSPACE IF NOT EXISTS ycsb WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node()
        .run(
            "CREATE TABLE ycsb.%s (y_id varchar PRIMARY KEY, field0 varchar, field1 varchar, field2 varchar)"
                .formatted(table));
    records.forEach(
        (key, fields) ->
            node()
                .run(
                    "INSERT INTO ycsb.%s (y_id, field0, field1, field2) VALUES ('%s', $$%s$$, $$%s$$, $$%s$$)"
                        .formatted(
                            table,
                            key,
                            fields.get("field0"),
                            fields.get("field1"),
                            fields.get("field2"))));
  }

  @Override
  protected Map<String, String> dig(String table, String key) {
    Map<String, String> fields = new HashMap<>();
    for (Row row : node().run("SELECT * FROM ycsb.%s WHERE y_id = '%s'".formatted(table, key))) {
      LAYOUT.fields().stream()
          .filter(name -> !row.isNull(name))
          .forEach(name -> fields.put(name, row.getString(name)));
    }
    return fields;
  }

  @Test
  void levelsAndConnectionsAreThoseAskedFor() throws Exception {
    Map<String, String> asked =
        Map.of(
            "cassandra.writeconsistencylevel", "TWO",
            "cassandra.readconsistencylevel", "THREE",
            "cassandra.maxconnections", "2",
            "cassandra.connecttimeoutmillis", "23456");
    try (Store store = open("made", asked)) {
      store.create();
      assertThat(store.describe().copies()).isEqualTo(2);
      assertThat(store.describe().settings())
          .contains(new Profile.Setting("client advanced.connection.pool.local.size", "2"));
      assertThatThrownBy(() -> store.insert(REQUESTS.insert("user1", "a", "b", "c")))
          .hasMessageContaining("TWO");
      assertThatThrownBy(() -> Answer.to(REQUESTS.read("user1"), store))
          .hasMessageContaining("THREE");
    }
  }

  @Test
  void aTracedWriteAtAnyPromisesNoCopy() throws Exception {
    Map<String, String> asked =
        Map.of("cassandra.writeconsistencylevel", "ANY", "cassandra.tracing", "true");
    try (Store store = open("made", asked)) {
      store.create();
      store.insert(REQUESTS.insert("user2", "a", "b", "c"));
      assertThat(store.describe().copies()).isNull();
      assertThat(store.describe().promise()).contains("hint");
    }
    node()
        .nodes
        .await("a trace", () -> !node().run("SELECT * FROM system_traces.sessions").isEmpty());
  }

  @Test
  void withTlsACertificateThatTheJvmDoesNotTrustIsRefused() {
    assertThatThrownBy(() -> open("made", Map.of("cassandra.useSSL", "true")))
        .isInstanceOfSatisfying(
            StoreException.class, e -> assertThat(e.errorClass()).isEqualTo("tls"));
  }
}
