package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An open Cassandra namespace. */
final class CassandraStore implements Store {
  private static final String RENEWAL =
      " Unlike in other stores, an update gives the fields that it writes a new ttl, so more reads may find their record.";

  private final Client client;
  private final Schema schema;
  private final Loading loading;
  private final Target target;
  private final DriverSettings driver;
  private final Records records;
  private final KeyIndex index;
  private final Series series;
  private final CassandraStatements statements;
  private final Query increment;
  private final Query total;
  private final boolean indexed;

  CassandraStore(Client client, Schema schema, Target target, DriverSettings driver) {
    this.client = client;
    this.schema = schema;
    this.target = target;
    this.driver = driver;
    loading = Loading.repeatable(client);
    statements = new CassandraStatements(client, schema, target.layout().statements());
    records = new Records(client, schema.qualified(Table.RECORDS), target.layout());
    index = new KeyIndex(client, schema.qualified(Table.INDEX));
    series = new Series(client, schema.qualified(Table.SERIES));
    increment = Query.once(client, Cql.on(schema.qualified(Table.COUNTERS), "increment"));
    total = Query.idempotent(client, Cql.on(schema.qualified(Table.COUNTERS), "total"));
    indexed = Table.INDEX.serves(target.layout());
  }

  @Override
  public void create() throws StoreException {
    schema.create();
    // A wipe may have taken the directory.
    index.forget();
    prepare(Table.RECORDS, records.queries());
    prepare(Table.INDEX, index.queries());
    prepare(Table.SERIES, series.queries());
    prepare(Table.COUNTERS, List.of(increment, total));
  }

  private void prepare(Table table, List<Query> queries) throws StoreException {
    if (table.serves(target.layout())) {
      for (Query query : queries) {
        query.prepare();
      }
    }
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    List<BoundStatement> writes = new ArrayList<>();
    for (Request request : batch) {
      writes.add(records.insert(request));
      if (indexed) {
        writes.add(index.add(request));
      }
    }
    if (indexed) {
      index.list(batch, loading::write);
    }
    loading.write(writes);
  }

  @Override
  public void settle() throws StoreException {
    new Settling(client, schema.loaded()).run();
  }

  @Override
  public Profile describe() throws StoreException {
    Set<Operation> operations = target.layout().operations();
    boolean renews =
        target.layout().expires()
            && (operations.contains(Operation.UPDATE)
                || operations.contains(Operation.READ_MODIFY_WRITE));
    return new ServerState(client, schema)
        .profile(
            target.settings().server().keySet(),
            renews ? RENEWAL : "",
            driver.shown(client.config()));
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    BoundStatement read = records.read(request.key().toString(), request.readFields());
    for (Row row : client.execute(client.asAsked(read, request))) {
      reply.record(request.key());
      Records.giveFields(row, request, reply);
    }
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    new Scan(client, index, records, request).answer(reply);
  }

  @Override
  public void insert(Request request) throws StoreException {
    if (!indexed) {
      client.execute(records.insert(request));
      return;
    }
    index.list(List.of(request), entries -> client.executeAll(entries, 1));
    together(records.insert(request), index.add(request));
  }

  @Override
  public void upsert(Request request) throws StoreException {
    insert(request);
  }

  /** Cassandra writes without reading, so it cannot tell whether the record was there. */
  @Override
  public boolean update(Request request) throws StoreException {
    client.execute(records.update(request));
    return true;
  }

  @Override
  public void delete(Request request) throws StoreException {
    if (indexed) {
      together(records.delete(request), index.remove(request));
    } else {
      client.execute(records.delete(request));
    }
  }

  /** With one timestamp, a race of an upsert and a delete ends the same way in both tables. */
  private void together(BoundStatement ofRecord, BoundStatement ofEntry) throws StoreException {
    long timestamp = client.nextTimestamp();
    client.executeBoth(ofRecord.setQueryTimestamp(timestamp), ofEntry.setQueryTimestamp(timestamp));
  }

  /** A write that also changes the index takes several statements, one of which may wait. */
  @Override
  public boolean pipelines(Operation operation) {
    return !indexed || operation == Operation.READ || operation == Operation.UPDATE;
  }

  @Override
  public void send(Pipeline pipeline) throws StoreException {
    new Flight(client, records, pipeline).run();
  }

  @Override
  public void append(Request request) throws StoreException {
    series.append(request);
  }

  @Override
  public void loadItems(List<Request> batch) throws StoreException {
    loading.write(series.batches(batch));
  }

  @Override
  public void range(Request request, Reply reply) throws StoreException {
    series.range(request, reply);
  }

  @Override
  public void increment(Request request) throws StoreException {
    client.execute(increment.bind(request.amount(), request.key().toString()));
  }

  @Override
  public long total(Request request) throws StoreException {
    List<Row> rows = client.execute(client.asAsked(total.bind(request.key().toString()), request));
    return rows.isEmpty() ? 0 : rows.get(0).getLong(0);
  }

  @Override
  public Statements statements() {
    return statements;
  }

  @Override
  public Optional<String> readNote() throws StoreException {
    return schema.readNote();
  }

  @Override
  public void writeNote(String note) throws StoreException {
    schema.writeNote(note);
  }

  @Override
  public Set<String> namespaces() throws StoreException {
    return schema.namespaces();
  }

  @Override
  public List<Usage> usage() {
    return new Census(client, schema, target).take();
  }

  @Override
  public void remove() throws StoreException {
    index.forget();
    statements.forget();
    schema.remove();
  }

  @Override
  public boolean overlapsRequests() {
    return true;
  }

  @Override
  public Store strongest() {
    return new CassandraStore(client.readingAll(), schema, target, driver);
  }

  @Override
  public void close() {
    client.close();
  }
}
