package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The records' keys in order, for scans. Keys that share a {@link #prefix} are the rows of one
 * partition, and one more partition, the directory, lists the prefixes.
 */
final class KeyIndex {
  private static final int DIRECTORY = 0;
  private static final int KEYS = 1;
  private static final int SIGNIFICANT_DIGITS = 3;
  private static final int MOST_PARTITIONS_AT_ONCE = 64;

  /** Prefixes that the directory is known to hold. None is ever taken out of it. */
  private final Set<String> listed = ConcurrentHashMap.newKeySet();

  private final Client client;
  private final Query add;
  private final Query remove;
  private final Query entries;

  KeyIndex(Client client, String table) {
    this.client = client;
    add = Query.idempotent(client, Cql.on(table, "add-entry"));
    remove = Query.idempotent(client, Cql.on(table, "remove-entry"));
    entries = Query.idempotent(client, Cql.on(table, "entries"));
  }

  List<Query> queries() {
    return List.of(add, remove, entries);
  }

  /**
   * The key up to its third significant digit. Prefixes sort as their keys do, and a partition gets
   * about a thousandth of hashed keys, and up to about a hundredth of counted ones.
   */
  static String prefix(String key) {
    int first = 0;
    while (first < key.length() && (key.charAt(first) < '1' || key.charAt(first) > '9')) {
      first++;
    }
    return key.substring(0, Math.min(key.length(), first + SIGNIFICANT_DIGITS));
  }

  /** The least text that sorts after this one. */
  static String after(String text) {
    return text + '\0';
  }

  /**
   * Puts the prefixes of these writes into the directory, which must precede their {@link #add}.
   *
   * @param timeout null for that of a request
   */
  void list(List<Request> writes, @Nullable Duration timeout) throws StoreException {
    Set<String> unlisted = new HashSet<>();
    List<BoundStatement> statements = new ArrayList<>();
    for (Request write : writes) {
      String prefix = prefix(write.key().toString());
      if (!listed.contains(prefix) && unlisted.add(prefix)) {
        statements.add(add.bind(DIRECTORY, "", prefix, 0).setTimeout(timeout));
      }
    }
    client.executeAll(statements, CassandraStore.LOAD_WINDOW);
    listed.addAll(unlisted);
  }

  /** For after the table was dropped. */
  void forget() {
    listed.clear();
  }

  BoundStatement add(Request write) throws StoreException {
    String key = write.key().toString();
    return add.bind(KEYS, prefix(key), key, write.ttlSeconds());
  }

  BoundStatement remove(Request delete) throws StoreException {
    String key = delete.key().toString();
    return remove.bind(KEYS, prefix(key), key);
  }

  /** The first keys from one on. Fewer than the limit means that there are no more. */
  List<String> keys(String from, int limit, Request scan) throws StoreException {
    String prefix = prefix(from);
    List<String> keys = texts(client.execute(entries(KEYS, prefix, from, limit, scan)));
    Deque<String> prefixes = new ArrayDeque<>();
    // One more partition usually suffices. Doubling crosses many small ones in few round trips.
    for (int wave = 1; keys.size() < limit; wave = Math.min(2 * wave, MOST_PARTITIONS_AT_ONCE)) {
      int missing = limit - keys.size();
      if (prefixes.isEmpty()) {
        int wanted = Math.max(missing, wave);
        prefixes.addAll(texts(client.execute(entries(DIRECTORY, "", after(prefix), wanted, scan))));
      }
      if (prefixes.isEmpty()) {
        return keys;
      }
      List<BoundStatement> reads = new ArrayList<>();
      while (reads.size() < wave && !prefixes.isEmpty()) {
        prefix = prefixes.remove();
        reads.add(entries(KEYS, prefix, prefix, missing, scan));
      }
      client.executeAll(reads, wave).forEach(rows -> keys.addAll(texts(rows)));
    }
    return keys.subList(0, limit);
  }

  private BoundStatement entries(int level, String prefix, String from, int limit, Request scan)
      throws StoreException {
    return client.asAsked(entries.bind(level, prefix, from, limit), scan);
  }

  private static List<String> texts(List<Row> rows) {
    return rows.stream()
        .map(row -> requireNonNull(row.getString(0)))
        .collect(toCollection(ArrayList::new));
  }
}
