package dev.storebench.adapters.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An open Cassandra namespace. */
final class CassandraStore implements Store {
  /** Writes in flight for each loading thread: as many as a node runs at once by default. */
  static final int LOAD_WINDOW = 32;

  /** Reads in flight for one scan. YCSB's longest scan fits. */
  private static final int SCAN_WINDOW = 100;

  private final Client client;
  private final Schema schema;
  private final Target target;
  private final DriverSettings driver;
  private final Records records;
  private final KeyIndex index;
  private final Series series;
  private final Query increment;
  private final Query total;
  private final boolean indexed;

  CassandraStore(Client client, Schema schema, Target target, DriverSettings driver) {
    this.client = client;
    this.schema = schema;
    this.target = target;
    this.driver = driver;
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
      writes.add(records.insert(request).setTimeout(Client.PATIENCE));
      if (indexed) {
        writes.add(index.add(request).setTimeout(Client.PATIENCE));
      }
    }
    if (indexed) {
      index.list(batch, Client.PATIENCE);
    }
    client.executeAll(writes, LOAD_WINDOW);
  }

  @Override
  public void settle() throws StoreException {
    List<Table> loaded =
        Stream.of(Table.RECORDS, Table.INDEX, Table.SERIES)
            .filter(table -> table.serves(target.layout()))
            .toList();
    new Settling(client, schema, loaded).run();
  }

  @Override
  public Profile describe() throws StoreException {
    return new ServerState(client, schema)
        .profile(target.settings().server().keySet(), driver.shown(client.config()));
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    for (Row row : client.execute(records.read(request.key().toString(), request))) {
      reply.record(request.key());
      Records.giveFields(row, request, reply);
    }
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    String from = request.key().toString();
    // A key whose record is gone is skipped, and the scan goes on for another.
    for (int missing = request.limit(); missing > 0; ) {
      List<String> keys = index.keys(from, missing, request);
      int found = give(keys, request, reply);
      if (keys.size() < missing) {
        return;
      }
      missing -= found;
      from = KeyIndex.after(keys.get(keys.size() - 1));
    }
  }

  /** Replies with those of the records that exist, and returns their number. */
  private int give(List<String> keys, Request scan, Reply reply) throws StoreException {
    List<BoundStatement> reads = new ArrayList<>(keys.size());
    for (String key : keys) {
      reads.add(records.read(key, scan));
    }
    List<List<Row>> answers = client.executeAll(reads, SCAN_WINDOW);
    int found = 0;
    for (int i = 0; i < keys.size(); i++) {
      for (Row row : answers.get(i)) {
        byte[] key = keys.get(i).getBytes(UTF_8);
        reply.record(key, 0, key.length);
        Records.giveFields(row, scan, reply);
        found++;
      }
    }
    return found;
  }

  @Override
  public void insert(Request request) throws StoreException {
    if (!indexed) {
      client.execute(records.insert(request));
      return;
    }
    index.list(List.of(request), null);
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

  @Override
  public void append(Request request) throws StoreException {
    series.append(request);
  }

  @Override
  public void loadItems(List<Request> batch) throws StoreException {
    series.load(batch);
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
  public void remove() throws StoreException {
    index.forget();
    schema.remove();
  }

  @Override
  public boolean overlapsRequests() {
    return true;
  }

  @Override
  public void close() {
    client.close();
  }
}
