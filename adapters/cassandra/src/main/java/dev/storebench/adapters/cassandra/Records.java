package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The statements on records: a partition of one row each, with a column for each field. */
final class Records {
  /** For each field alone, and last for all fields. */
  private final List<Query> reads = new ArrayList<>();

  private final List<Query> updates = new ArrayList<>();
  private final Client client;
  private final Query insert;
  private final Query delete;

  Records(Client client, String table, Layout layout) {
    this.client = client;
    List<String> all = layout.fields().stream().map(Cql::identifier).toList();
    all.forEach(column -> addQueries(table, List.of(column)));
    addQueries(table, all);
    String markers = String.join(", ", Collections.nCopies(all.size(), "?"));
    insert =
        query(
            "insert",
            Map.of("table", table, "columns", String.join(", ", all), "markers", markers));
    delete = query("delete", Map.of("table", table));
  }

  private void addQueries(String table, List<String> columns) {
    reads.add(query("read", Map.of("table", table, "columns", String.join(", ", columns))));
    String assignments = columns.stream().map(column -> column + " = ?").collect(joining(", "));
    updates.add(query("update", Map.of("table", table, "assignments", assignments)));
  }

  private Query query(String name, Map<String, String> placeholders) {
    return Query.idempotent(client, Cql.text(name, placeholders));
  }

  List<Query> queries() {
    return Stream.of(reads, updates, List.of(insert, delete)).flatMap(List::stream).toList();
  }

  BoundStatement read(String key, Fields fields) throws StoreException {
    return forFields(reads, fields).bind(key);
  }

  /** Gives the fields of a row that {@link #read} found. */
  static void giveFields(Row row, Request request, Reply reply) {
    Fields fields = request.readFields();
    for (int column = 0; column < fields.count(); column++) {
      ByteBuffer value = row.getBytesUnsafe(column);
      if (value != null) {
        reply.field(fields.from() + column, ByteUtils.getArray(value));
      }
    }
  }

  BoundStatement insert(Request request) throws StoreException {
    int count = request.writtenFields().count();
    Object[] values = withFields(request, 0);
    values[count] = request.key().toString();
    values[count + 1] = request.ttlSeconds();
    return insert.bind(values);
  }

  /** Names only the written columns: a null for another would write a tombstone. */
  BoundStatement update(Request request) throws StoreException {
    Object[] values = withFields(request, 1);
    values[0] = request.ttlSeconds();
    values[values.length - 1] = request.key().toString();
    return forFields(updates, request.writtenFields()).bind(values);
  }

  BoundStatement delete(Request request) throws StoreException {
    return delete.bind(request.key().toString());
  }

  /** The written values from a place on, with room for the key and the time to live. */
  private static Object[] withFields(Request request, int first) {
    Fields fields = request.writtenFields();
    Object[] values = new Object[fields.count() + 2];
    for (int i = 0; i < fields.count(); i++) {
      values[first + i] = ByteBuffer.wrap(request.value(fields.from() + i).toArray());
    }
    return values;
  }

  private static Query forFields(List<Query> queries, Fields fields) {
    return queries.get(fields.count() == 1 ? fields.from() : queries.size() - 1);
  }
}
