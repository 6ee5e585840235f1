package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Sends a pipeline as one round trip for each kind of request in it. The writes of a round trip
 * share a transaction, so none is ended before its commit. They go in the order of their keys, and
 * no two transactions can therefore wait for each other.
 */
final class Batches {
  /** Well below the size at which the driver commits part of a batch, to drain its answers. */
  private static final int MOST = 128;

  /** The requests of one round that one statement text serves. */
  private record Kind(int round, Operation operation, Fields fields) {}

  private static final Comparator<Kind> READS_FIRST =
      Comparator.comparingInt(Kind::round)
          .thenComparing(Kind::operation)
          .thenComparingInt(kind -> kind.fields().from())
          .thenComparingInt(kind -> kind.fields().to());

  private record Entry(int place, String key, Request request) {}

  private final Route route;
  private final Schema schema;
  private final boolean strongest;
  private final Pipeline pipeline;

  Batches(Route route, Schema schema, boolean strongest, Pipeline pipeline) {
    this.route = route;
    this.schema = schema;
    this.strongest = strongest;
    this.pipeline = pipeline;
  }

  void send(Duration timeout) throws StoreException {
    long startNanos = System.nanoTime();
    for (Map.Entry<Kind, List<Entry>> kind : byKind().entrySet()) {
      List<Entry> all = kind.getValue();
      for (int from = 0; from < all.size(); from += MOST) {
        if (System.nanoTime() - startNanos >= timeout.toNanos()) {
          throw StoreException.failed(
              Errors.TIMEOUT, "not sent, as the requests before it used up the time-out", null);
        }
        List<Entry> batch = all.subList(from, Math.min(all.size(), from + MOST));
        try {
          if (kind.getKey().operation() == Operation.READ) {
            read(kind.getKey().fields(), batch);
          } else {
            write(kind.getKey().operation(), batch);
          }
        } catch (StoreException e) {
          batch.forEach(entry -> pipeline.failed(entry.place(), e));
        }
      }
    }
  }

  private Map<Kind, List<Entry>> byKind() {
    Map<Kind, List<Entry>> kinds = new TreeMap<>(READS_FIRST);
    Map<String, Kind> latest = new HashMap<>();
    // Unless records come and go, it makes no difference whether a read passes an update.
    boolean ordered =
        !Set.of(Operation.READ, Operation.UPDATE).containsAll(schema.layout().operations());
    for (int place = 0; place < pipeline.size(); place++) {
      Request request = pipeline.request(place);
      Operation operation = request.operation();
      Fields fields = operation.writes() ? schema.layout().all() : request.readFields();
      String key = request.key().toString();
      Kind before = ordered ? latest.get(key) : null;
      int round =
          before == null
              ? 0
              : before.round() + (operation.compareTo(before.operation()) < 0 ? 1 : 0);
      Kind kind = new Kind(round, operation, fields);
      latest.put(key, kind);
      kinds.computeIfAbsent(kind, unused -> new ArrayList<>()).add(new Entry(place, key, request));
    }
    kinds.values().forEach(entries -> entries.sort(Comparator.comparing(Entry::key)));
    return kinds;
  }

  private void read(Fields fields, List<Entry> batch) throws StoreException {
    Client client = route.primary().requests();
    client.call(
        connection -> {
          try (PreparedStatement statement =
              connection.prepareStatement(schema.text(Sql.READ_EACH, fields))) {
            String[] keys = batch.stream().map(Entry::key).toArray(String[]::new);
            statement.setArray(1, connection.createArrayOf("text", keys));
            try (ResultSet rows = statement.executeQuery()) {
              if (strongest || batch.stream().anyMatch(entry -> entry.request().strongest())) {
                Errors.refuseStandby(client.endpoint(), connection);
              }
              while (rows.next()) {
                Entry entry = batch.get(rows.getInt(fields.count() + 1) - 1);
                pipeline.reply(entry.place()).record(entry.request().key());
                PostgresStore.giveFields(rows, fields, pipeline.reply(entry.place()));
              }
            }
          }
          return true;
        });
    batch.forEach(entry -> pipeline.answered(entry.place(), true));
  }

  private void write(Operation operation, List<Entry> batch) throws StoreException {
    Client client = route.primary().requests();
    Endpoint endpoint = client.endpoint();
    int[] rows = client.call(connection -> execute(connection, endpoint, operation, batch));
    for (int i = 0; i < batch.size(); i++) {
      int place = batch.get(i).place();
      if (operation == Operation.INSERT && rows[i] == 0) {
        String message = "PostgreSQL at " + endpoint + " already has a record of this key";
        pipeline.failed(place, StoreException.failed(Errors.DUPLICATE, message, null));
      } else {
        pipeline.answered(place, operation != Operation.UPDATE || rows[i] > 0);
      }
    }
  }

  private int[] execute(
      Connection connection, Endpoint endpoint, Operation operation, List<Entry> batch)
      throws SQLException, StoreException {
    Sql sql =
        switch (operation) {
          case INSERT -> Sql.INSERT_IF_NEW;
          case UPSERT -> Sql.UPSERT;
          case UPDATE -> Sql.UPDATE_GIVEN;
          case DELETE -> Sql.DELETE;
          default -> throw new IllegalArgumentException(operation.label());
        };
    try (PreparedStatement statement = connection.prepareStatement(schema.text(sql))) {
      for (Entry entry : batch) {
        switch (operation) {
          case DELETE -> statement.setString(1, entry.key());
          case UPDATE -> bindGiven(statement, entry);
          default -> schema.bindRecord(statement, entry.request());
        }
        statement.addBatch();
      }
      int[] rows = statement.executeBatch();
      Errors.requireReplicated(endpoint, statement.getWarnings());
      return rows;
    } catch (BatchUpdateException e) {
      if (Arrays.stream(e.getUpdateCounts()).allMatch(rows -> rows == Statement.EXECUTE_FAILED)) {
        throw e;
      }
      // The driver holds part of the batch to be committed.
      StoreException error = Errors.answering(endpoint, e, Client.isOpen(connection));
      throw StoreException.unknown(error.errorClass(), error.getMessage(), e);
    }
  }

  private void bindGiven(PreparedStatement statement, Entry entry) throws SQLException {
    Fields given = entry.request().writtenFields();
    int fields = schema.layout().fields().size();
    for (int field = 0; field < fields; field++) {
      boolean written = field >= given.from() && field < given.to();
      statement.setBytes(field + 1, written ? entry.request().value(field).toArray() : null);
    }
    statement.setString(fields + 1, entry.key());
  }
}
