package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes, finds and drops a namespace's tables, and its keyspace unless the URL names one. */
final class Schema {
  private static final int MOST_REPLICAS = 3;
  private static final int DEFAULT_GRACE_SECONDS = 864_000;
  private static final Duration AGREEMENT = Duration.ofSeconds(30);

  private final Client client;
  private final Target target;
  private final Endpoint endpoint;
  private final String keyspace;
  private final boolean ownsKeyspace;

  Schema(Client client, Target target, Endpoint endpoint) {
    this.client = client;
    this.target = target;
    this.endpoint = endpoint;
    keyspace = requireNonNullElse(endpoint.keyspace(), target.namespace());
    ownsKeyspace = endpoint.keyspace() == null;
  }

  String keyspace() {
    return keyspace;
  }

  String name(Table table) {
    return table.nameIn(target.namespace());
  }

  /** The table as CQL names it. */
  String qualified(Table table) {
    return Cql.identifier(keyspace) + "." + Cql.identifier(name(table));
  }

  void requireKeyspace() throws StoreException {
    if (!ownsKeyspace && keyspaceRow().isEmpty()) {
      throw StoreException.failed(
          "refused",
          "%s has no keyspace \"%s\"; create it, or take it out of the url"
              .formatted(endpoint, keyspace),
          null);
    }
  }

  void create() throws StoreException {
    if (ownsKeyspace) {
      createKeyspace();
    }
    Layout layout = target.layout();
    String columns =
        layout.fields().stream().map(name -> Cql.identifier(name) + " blob").collect(joining(", "));
    // Scans would read through ten days of tombstones. The index can do without: an entry that
    // comes back from the dead names no record, and is skipped.
    boolean tombstones = layout.expires() || layout.operations().contains(Operation.DELETE);
    int grace = tombstones ? 0 : DEFAULT_GRACE_SECONDS;
    for (Table table : Table.values()) {
      if (table.serves(layout)) {
        run(
            "create-" + table.name().toLowerCase(Locale.ROOT),
            Map.of("table", qualified(table), "columns", columns, "grace", grace));
      }
    }
  }

  private void createKeyspace() throws StoreException {
    int nodes = client.nodes().size();
    int replicas =
        requireNonNullElse(
            target.settings().replication().replicas(), Math.min(MOST_REPLICAS, nodes));
    if (replicas > nodes) {
      throw StoreException.failed(
          "refused",
          "the suite asks for %d replicas, and %s has room for %d"
              .formatted(replicas, client.datacenter(), nodes),
          null);
    }
    try {
      run(
          "create-keyspace",
          Map.of(
              "keyspace",
              Cql.identifier(keyspace),
              "datacenter",
              TypeCodecs.TEXT.format(client.datacenter()),
              "replicas",
              replicas,
              "durable",
              target.settings().durability() != Durability.NONE));
    } catch (StoreException e) {
      throw e.errorClass().equals("denied")
          ? StoreException.failed("denied", e.getMessage() + "; name a keyspace in the url", e)
          : e;
    }
  }

  /** The keyspace's row of system_schema. */
  Optional<Row> keyspaceRow() throws StoreException {
    return client.execute(Client.chore(Cql.text("keyspace"), keyspace)).stream().findFirst();
  }

  /** The table's row of system_schema, if it exists. */
  Optional<Row> tableRow(Table table) throws StoreException {
    return tables().stream().filter(row -> name(table).equals(row.getString(0))).findFirst();
  }

  Set<String> namespaces() throws StoreException {
    List<Row> rows = ownsKeyspace ? client.execute(Client.chore(Cql.text("keyspaces"))) : tables();
    return rows.stream()
        .map(row -> requireNonNull(row.getString(0)))
        .map(name -> ownsKeyspace ? name : namespaceOf(name))
        .filter(name -> name.startsWith("storebench_") && !name.contains("__"))
        .collect(toSet());
  }

  private static String namespaceOf(String table) {
    String start = table.replaceFirst("__.*", "");
    return Stream.of(Table.values()).anyMatch(kind -> kind.nameIn(start).equals(table))
        ? start
        : table;
  }

  void remove() throws StoreException {
    // Dropping what is not there takes a right that the account need not have.
    if (!ownsKeyspace) {
      for (Table table : Table.values()) {
        if (tableRow(table).isPresent()) {
          run("drop-table", Map.of("table", qualified(table)));
        }
      }
    } else if (keyspaceRow().isPresent()) {
      run("drop-keyspace", Map.of("keyspace", Cql.identifier(keyspace)));
    }
  }

  Optional<String> readNote() throws StoreException {
    if (tableRow(Table.NOTE).isEmpty()) {
      return Optional.empty();
    }
    SimpleStatement read =
        Client.chore(Cql.on(qualified(Table.NOTE), "read-note"))
            .setConsistencyLevel(client.levels().note());
    return client.execute(read).stream().findFirst().map(row -> row.getString(0));
  }

  void writeNote(String note) throws StoreException {
    if (tableRow(Table.NOTE).isEmpty()) {
      run("create-note", Map.of("table", qualified(Table.NOTE)));
    }
    client.execute(
        Client.chore(Cql.on(qualified(Table.NOTE), "write-note"), note)
            .setConsistencyLevel(client.levels().note()));
  }

  private List<Row> tables() throws StoreException {
    return client.execute(Client.chore(Cql.text("tables"), keyspace));
  }

  private void run(String statement, Map<String, ?> placeholders) throws StoreException {
    client.execute(Client.chore(Cql.text(statement, placeholders)));
    awaitAgreement();
  }

  /**
   * Waits until all nodes have the change. The driver's own wait ends after 10 s, and overlooks
   * nodes that share an address. A lasting disagreement may be about other people's tables.
   */
  private void awaitAgreement() throws StoreException {
    SimpleStatement version = Client.chore(Cql.text("schema-version"));
    long startNanos = System.nanoTime();
    while (client.nodes().size() > 1 && System.nanoTime() - startNanos < AGREEMENT.toNanos()) {
      List<SimpleStatement> asks = client.connectedNodes().stream().map(version::setNode).toList();
      List<List<Row>> versions = client.executeAll(asks, asks.size());
      if (versions.stream().map(rows -> rows.get(0).getUuid(0)).distinct().count() <= 1) {
        return;
      }
      Client.pause();
    }
  }
}
