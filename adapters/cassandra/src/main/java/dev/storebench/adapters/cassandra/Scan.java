package dev.storebench.adapters.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * One emulated scan: keys from the index, then their records. Its round trips share one time-out,
 * so a scan that nobody waits for any more adds no load.
 */
final class Scan {
  /** The most reads in one round trip. YCSB's longest scan fits. */
  private static final int MOST_READS = 100;

  private final long startNanos = System.nanoTime();
  private final Client client;
  private final KeyIndex index;
  private final Records records;
  private final Request request;

  Scan(Client client, KeyIndex index, Records records, Request request) {
    this.client = client;
    this.index = index;
    this.records = records;
    this.request = request;
  }

  void answer(Reply reply) throws StoreException {
    String from = request.key().toString();
    // A key whose record is gone is skipped, and the scan goes on for another.
    for (int missing = request.limit(); missing > 0; ) {
      List<String> keys = keys(from, missing);
      int found = 0;
      for (int first = 0; first < keys.size(); first += MOST_READS) {
        found += give(keys.subList(first, Math.min(keys.size(), first + MOST_READS)), reply);
      }
      if (keys.size() < missing) {
        return;
      }
      missing -= found;
      from = KeyIndex.after(keys.get(keys.size() - 1));
    }
  }

  /** The first keys from one on. Fewer than the limit means that there are no more. */
  private List<String> keys(String from, int limit) throws StoreException {
    String prefix = KeyIndex.prefix(from);
    List<String> keys = new ArrayList<>(entries(List.of(index.keysFrom(from, limit))));
    Deque<String> prefixes = new ArrayDeque<>();
    // One more partition usually suffices. Doubling crosses many small ones in few round trips.
    for (int wave = 1; keys.size() < limit; wave = Math.min(2 * wave, MOST_READS)) {
      int missing = limit - keys.size();
      if (prefixes.isEmpty()) {
        prefixes.addAll(entries(List.of(index.prefixesAfter(prefix, Math.max(missing, wave)))));
      }
      if (prefixes.isEmpty()) {
        return keys;
      }
      List<BoundStatement> reads = new ArrayList<>();
      while (reads.size() < wave && !prefixes.isEmpty()) {
        prefix = prefixes.remove();
        reads.add(index.keysFrom(prefix, missing));
      }
      keys.addAll(entries(reads));
    }
    return keys.subList(0, limit);
  }

  private List<String> entries(List<BoundStatement> reads) throws StoreException {
    return roundTrip(reads).stream()
        .flatMap(List::stream)
        .map(row -> requireNonNull(row.getString(0)))
        .toList();
  }

  /** Replies with those of the records that exist, and returns their number. */
  private int give(List<String> keys, Reply reply) throws StoreException {
    List<BoundStatement> reads = new ArrayList<>(keys.size());
    for (String key : keys) {
      reads.add(records.read(key, request.readFields()));
    }
    List<List<Row>> answers = roundTrip(reads);
    int found = 0;
    for (int i = 0; i < keys.size(); i++) {
      for (Row row : answers.get(i)) {
        byte[] key = keys.get(i).getBytes(UTF_8);
        reply.record(key, 0, key.length);
        Records.giveFields(row, request, reply);
        found++;
      }
    }
    return found;
  }

  private List<List<Row>> roundTrip(List<BoundStatement> reads) throws StoreException {
    Duration left = client.timeout().minusNanos(System.nanoTime() - startNanos);
    // To the driver a time-out of 0 means none.
    if (left.isNegative() || left.isZero()) {
      throw StoreException.unknown("timeout", "the scan did not end in time", null);
    }
    return client.executeAll(
        reads.stream().map(read -> client.asAsked(read, request).setTimeout(left)).toList(),
        MOST_READS);
  }
}
