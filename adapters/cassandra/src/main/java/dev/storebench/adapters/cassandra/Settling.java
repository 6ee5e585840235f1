package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Flushes loaded tables and waits for their compaction and for hints. CQL has no flush, so the
 * tables get a short flush period for a while. A server that refuses that, or hides its work, gets
 * what is left.
 */
final class Settling {
  private static final int FLUSH_PERIOD_MILLIS = 50;

  /** A flush that ends starts a compaction a moment later, so one quiet poll proves nothing. */
  private static final int QUIET_POLLS = 5;

  private static final Duration STALL_LIMIT = Duration.ofMinutes(10);
  private static final Set<String> FLUSH_POOLS = Set.of("MemtableFlushWriter", "MemtablePostFlush");

  private final Client client;
  private final List<Stored> tables;

  Settling(Client client, List<Stored> tables) {
    this.client = client;
    this.tables = tables;
  }

  void run() throws StoreException {
    try {
      setFlushPeriod(table -> FLUSH_PERIOD_MILLIS);
      awaitQuiet();
    } finally {
      setFlushPeriod(Stored::flushPeriodMillis);
    }
  }

  private void setFlushPeriod(ToIntFunction<Stored> millis) throws StoreException {
    for (Stored table : tables) {
      Map<String, Object> values =
          Map.of(
              "kind", table.kind(), "table", table.qualified(), "millis", millis.applyAsInt(table));
      client.executeIfAllowed(Client.chore(Cql.text("flush-period", values)));
    }
  }

  private void awaitQuiet() throws StoreException {
    List<String> before = List.of();
    long changedNanos = System.nanoTime();
    for (int quiet = 0; quiet < QUIET_POLLS; ) {
      Client.pause();
      List<String> work = work();
      quiet = work.isEmpty() ? quiet + 1 : 0;
      if (!work.equals(before)) {
        before = work;
        changedNanos = System.nanoTime();
      } else if (System.nanoTime() - changedNanos > STALL_LIMIT.toNanos()) {
        throw StoreException.failed(
            "timeout", "a flush, compaction or hint delivery has not moved for 10 minutes", null);
      }
    }
  }

  /** Each node's flushes, compactions of ours and hints for live peers, with their progress. */
  private List<String> work() throws StoreException {

    List<String> work = new ArrayList<>();
    for (Node node : client.connectedNodes()) {
      for (Row pool : ask(node, "thread-pools")) {
        if (FLUSH_POOLS.contains(pool.getString("name"))
            && pool.getInt("active_tasks") + pool.getInt("pending_tasks") > 0) {
          work.add(pool.getFormattedContents());
        }
      }
      for (Row task : ask(node, "compactions")) {
        if (tables.stream().anyMatch(table -> table.isSubjectOf(task))) {
          work.add(task.getFormattedContents());
        }
      }
      for (Row hints : ask(node, "hints")) {
        if ("UP".equals(hints.getString("status"))) {
          work.add(hints.getFormattedContents());
        }
      }
    }
    return work;
  }

  private List<Row> ask(Node node, String statement) throws StoreException {
    return client.executeIfAllowed(Client.chore(Cql.text(statement)).setNode(node));
  }
}
