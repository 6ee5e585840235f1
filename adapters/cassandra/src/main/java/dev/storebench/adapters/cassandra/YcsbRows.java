package dev.storebench.adapters.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.YcsbStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A YCSB table: a partition for each {@code y_id}, with text columns. Scans follow the tokens. */
final class YcsbRows implements YcsbStore {
  private static final int MOST_REPLICAS = 3;
  private static final String HINTED =
      " At the level ANY, a write whose replicas are down is acknowledged from a hint alone.";

  private record Shape(String statement, Fields fields) {}

  private final Client client;
  private final Schema schema;
  private final Target target;
  private final DriverSettings driver;
  private final boolean traced;
  private final Map<Shape, Query> queries = new ConcurrentHashMap<>();

  YcsbRows(Client client, Schema schema, Target target, DriverSettings driver, boolean traced) {
    this.client = client;
    this.schema = schema;
    this.target = target;
    this.driver = driver;
    this.traced = traced;
  }

  /** Looks first, since an account that may use the table need not be allowed to create one. */
  @Override
  public void create() throws StoreException {
    if (schema.keyspaceRow().isEmpty()) {
      String replication =
          "{'class': 'SimpleStrategy', 'replication_factor': %d}"
              .formatted(Math.min(MOST_REPLICAS, client.nodes().size()));
      schema.run(
          "create-keyspace",
          Map.of(
              "keyspace",
              Cql.identifier(schema.keyspace()),
              "replication",
              replication,
              "durable",
              true));
    }
    Fields all = target.layout().all();
    if (schema.stored(Table.RECORDS).isEmpty()) {
      schema.run("ycsb-create", placeholders(all));
    }
    // Now, so that no request's time includes it, and a missing column is named.
    for (String statement : List.of("ycsb-read", "ycsb-scan", "ycsb-insert", "ycsb-update")) {
      query(statement, all).prepare();
    }
    for (int field = 0; field < all.to(); field++) {
      for (String statement : List.of("ycsb-read", "ycsb-scan", "ycsb-update")) {
        query(statement, new Fields(field, field + 1)).prepare();
      }
    }
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    List<BoundStatement> writes = new ArrayList<>();
    for (Request request : batch) {
      writes.add(write("ycsb-insert", request));
    }
    Loading.repeatable(client).write(writes);
  }

  @Override
  public Profile describe() throws StoreException {
    List<Profile.Setting> settings = new ArrayList<>(driver.shown(client.config()));
    settings.add(new Profile.Setting("client tracing", Boolean.toString(traced)));
    boolean hinted = client.levels().write() == DefaultConsistencyLevel.ANY;
    return new ServerState(client, schema).profile(Set.of(), hinted ? HINTED : "", settings);
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    for (Row row : select("ycsb-read", request, request.key().toString())) {
      reply.record(request.key());
      Records.giveFields(row, request, reply);
    }
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    for (Row row : select("ycsb-scan", request, request.key().toString(), request.limit())) {
      byte[] key = requireNonNull(row.getString(request.readFields().count())).getBytes(UTF_8);
      reply.record(key, 0, key.length);
      Records.giveFields(row, request, reply);
    }
  }

  @Override
  public boolean scansInKeyOrder() {
    return false;
  }

  @Override
  public void insert(Request request) throws StoreException {
    upsert(request);
  }

  @Override
  public void upsert(Request request) throws StoreException {
    client.execute(write("ycsb-insert", request));
  }

  @Override
  public boolean update(Request request) throws StoreException {
    client.execute(write("ycsb-update", request));
    return true;
  }

  @Override
  public void delete(Request request) throws StoreException {
    client.execute(bound("ycsb-delete", target.layout().all(), request.key().toString()));
  }

  @Override
  public List<Usage> usage() {
    return new Census(client, schema, target).take();
  }

  @Override
  public boolean overlapsRequests() {
    return true;
  }

  @Override
  public void close() {
    client.close();
  }

  private List<Row> select(String statement, Request request, Object... values)
      throws StoreException {
    return client.execute(client.asAsked(bound(statement, request.readFields(), values), request));
  }

  private BoundStatement write(String statement, Request request) throws StoreException {
    Fields fields = request.writtenFields();
    Object[] values = new Object[fields.count() + 1];
    for (int i = 0; i < fields.count(); i++) {
      values[i] = request.value(fields.from() + i).toString();
    }
    values[fields.count()] = request.key().toString();
    return bound(statement, fields, values);
  }

  private BoundStatement bound(String statement, Fields fields, Object... values)
      throws StoreException {
    BoundStatement bound =
        query(statement, fields).bind(values).setConsistencyLevel(client.levels().write());
    return traced ? bound.setTracing(true) : bound;
  }

  private Query query(String statement, Fields fields) {
    return queries.computeIfAbsent(
        new Shape(statement, fields),
        shape -> Query.idempotent(client, Cql.text(statement, placeholders(fields))));
  }

  /** YCSB does not quote a field's name, so CQL takes it in lower case. */
  private Map<String, String> placeholders(Fields fields) {
    List<String> columns =
        target.layout().fields().subList(fields.from(), fields.to()).stream()
            .map(name -> Cql.identifier(name.toLowerCase(Locale.ROOT)))
            .toList();
    return Map.of(
        "table", schema.qualified(Table.RECORDS),
        "columns", String.join(", ", columns),
        "definitions", String.join(" varchar, ", columns) + " varchar",
        "assignments", String.join(" = ?, ", columns) + " = ?",
        "markers", String.join(", ", Collections.nCopies(columns.size(), "?")));
  }
}
