package dev.storebench.workloads.fit;

import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.trace.KeyTable;
import dev.storebench.workloads.trace.Row;
import dev.storebench.workloads.trace.Survey;
import dev.storebench.workloads.trace.Trace;
import dev.storebench.workloads.trace.TraceRows;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** What a fit needs to know of a trace, counted in bounded memory. */
final class Census {
  private static final int MOST_WINDOWS = 100;

  final Frequencies frequencies = new Frequencies();
  final Bins keyBytes = new Bins();
  final Bins valueBytes = new Bins();
  final Bins readBytes = new Bins();
  final Bins writtenBytes = new Bins();
  final Bins ttlSeconds = new Bins();

  /** A whole number of ticks, and at least a second. */
  final long windowNanos;

  /** The rows in each whole window. */
  final long[] windows;

  long misses;

  Census(Trace trace) {
    Survey.Timing timing = trace.survey().timing();
    long leastNanos = Math.max(1_000_000_000, timing.lengthNanos() / MOST_WINDOWS);
    windowNanos = (leastNanos + timing.tickNanos() - 1) / timing.tickNanos() * timing.tickNanos();
    windows = new long[(int) (timing.lengthNanos() / windowNanos)];
    int from = 0;
    while (from < KeyTable.PARTS) {
      from = pass(trace, from);
    }
  }

  /** Returns the first part of the keys that is left for another pass. */
  private int pass(Trace trace, int from) {
    KeyTable keys = new KeyTable(from);
    Map<Long, AtomicLong> hottest = new HashMap<>();
    try (TraceRows rows = trace.rows()) {
      for (Row row = new Row(); rows.next(row); ) {
        if (from == 0) {
          count(row, trace.survey());
        }
        long hash = row.keyHash();
        int seen = keys.covers(hash) ? keys.get(hash) : -1;
        if (seen == KeyTable.MOST_VALUE) {
          hottest.computeIfAbsent(hash, key -> new AtomicLong(seen)).incrementAndGet();
        } else if (seen >= 0) {
          keys.put(hash, seen + 1);
        }
      }
    }
    long[] keysByCount = new long[KeyTable.MOST_VALUE + 1];
    keys.forEach(count -> keysByCount[count]++);
    hottest.forEach(
        (hash, count) -> {
          if (keys.covers(hash)) {
            keysByCount[KeyTable.MOST_VALUE]--;
            frequencies.add(count.get(), 1);
          }
        });
    for (int count = 1; count < keysByCount.length; count++) {
      if (keysByCount[count] > 0) {
        frequencies.add(count, (double) keysByCount[count]);
      }
    }
    return keys.end();
  }

  private void count(Row row, Survey survey) {
    keyBytes.add(row.key().length());
    if (Survey.isSized(row)) {
      // A generated value has at least one byte.
      valueBytes.add(Math.max(1, row.size()));
      (row.writesValue() ? writtenBytes : readBytes).add(row.size());
    }
    if (row.operation() == Operation.UPSERT) {
      ttlSeconds.add(row.ttlSeconds());
    }
    misses += survey.isMiss(row) ? 1 : 0;
    long window = row.timeNanos() / windowNanos;
    if (window < windows.length) {
      windows[(int) window]++;
    }
  }
}
