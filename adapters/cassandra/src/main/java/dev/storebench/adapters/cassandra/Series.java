package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Series: a partition each, with its items clustered by time and id. */
final class Series {
  private static final int MOST_BATCH_ITEMS = 100;

  private final Client client;
  private final Query append;
  private final Query range;

  Series(Client client, String table) {
    this.client = client;
    append = Query.idempotent(client, Cql.on(table, "append"));
    range = Query.idempotent(client, Cql.on(table, "range"));
  }

  List<Query> queries() {
    return List.of(append, range);
  }

  void append(Request request) throws StoreException {
    client.execute(bound(request));
  }

  /** A batch within one partition is a single write to Cassandra, and needs no batch log. */
  List<BatchStatement> batches(List<Request> items) throws StoreException {
    Map<String, List<BatchableStatement<?>>> bySeries = new HashMap<>();
    for (Request item : items) {
      bySeries.computeIfAbsent(item.key().toString(), key -> new ArrayList<>()).add(bound(item));
    }
    List<BatchStatement> batches = new ArrayList<>();
    for (List<BatchableStatement<?>> series : bySeries.values()) {
      for (int from = 0; from < series.size(); from += MOST_BATCH_ITEMS) {
        batches.add(
            BatchStatement.builder(BatchType.UNLOGGED)
                .addStatements(
                    series.subList(from, Math.min(series.size(), from + MOST_BATCH_ITEMS)))
                .setIdempotence(true)
                .build());
      }
    }
    return batches;
  }

  void range(Request request, Reply reply) throws StoreException {
    BoundStatement read =
        range.bind(
            request.key().toString(), request.timeMillis(), request.untilMillis(), request.limit());
    for (Row row : client.execute(client.asAsked(read, request))) {
      byte[] value = ByteUtils.getArray(requireNonNull(row.getBytesUnsafe(2)));
      reply.item(row.getLong(0), row.getLong(1), value, 0, value.length);
    }
  }

  private BoundStatement bound(Request item) throws StoreException {
    return append.bind(
        item.key().toString(),
        item.timeMillis(),
        item.itemId(),
        ByteBuffer.wrap(item.item().toArray()));
  }
}
