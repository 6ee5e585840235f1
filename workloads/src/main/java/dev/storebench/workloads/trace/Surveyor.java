package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads a whole trace before anything starts: once, and again if its keys overfill a table. */
final class Surveyor {
  /** The size of a value in a trace that states none. */
  private static final int USUAL_BYTES = 100;

  /** With fewer steps than this, their common divisor may be chance. */
  private static final int STEPS_FOR_TICK = 5;

  private static final long SECOND = 1_000_000_000;
  private static final long MINUTE = 60 * SECOND;

  private static final class Sums {
    long rows;
    long keyBytes;
    long sized;
    long bytes;

    void add(Row row) {
      rows++;
      keyBytes += row.key.length();
      sized += Survey.isSized(row) ? 1 : 0;
      bytes += Survey.isSized(row) ? row.size : 0;
    }

    long bytes(int unsizedBytes) {
      return bytes + (rows - sized) * unsizedBytes;
    }
  }

  private final Path file;
  private final long mostRows;
  private final long tableSlots;
  private final Map<Operation, Sums> byOperation = new EnumMap<>(Operation.class);
  private final Map<Long, Long> crowds = new HashMap<>();
  private final List<Integer> passEnds = new ArrayList<>();
  private final Sums[] loaded = new Sums[KeyTable.PARTS];
  private final long[] made = new long[KeyTable.PARTS];
  private final List<String> notes = new ArrayList<>();
  private boolean zeroIsMiss;
  private boolean mayMiss;
  private boolean expires;
  private long rows;
  private long checksum;
  private long timeNanos;
  private long rowsAtTime;
  private long steps;
  private long divisorNanos;
  private long rowsInSecond;
  private long mostInSecond;

  Surveyor(Path file, long mostRows, long tableSlots) {
    this.file = file;
    this.mostRows = mostRows;
    this.tableSlots = tableSlots;
  }

  Survey survey() {
    zeroIsMiss = readsHaveSizes();
    for (int from = 0; from < KeyTable.PARTS; from = passEnds.get(passEnds.size() - 1)) {
      pass(from);
    }
    if (rows == 0) {
      throw new InputException(Place.of(file), "the trace has a header and no rows.");
    }
    closeTime();
    long sized = byOperation.values().stream().mapToLong(sums -> sums.sized).sum();
    long bytes = byOperation.values().stream().mapToLong(sums -> sums.bytes).sum();
    int meanBytes = sized == 0 ? USUAL_BYTES : (int) Math.round((double) bytes / sized);
    Map<Operation, Long> operations = new EnumMap<>(Operation.class);
    Map<Operation, Double> written = new EnumMap<>(Operation.class);
    long unsized = 0;
    for (Map.Entry<Operation, Sums> entry : byOperation.entrySet()) {
      Sums sums = entry.getValue();
      operations.put(entry.getKey(), sums.rows);
      if (entry.getKey() == Operation.DELETE) {
        written.put(entry.getKey(), (double) sums.keyBytes / sums.rows);
      } else if (entry.getKey().writes()) {
        written.put(entry.getKey(), (double) (sums.keyBytes + sums.bytes(meanBytes)) / sums.rows);
        unsized += sums.rows - sums.sized;
      }
    }
    if (sized == 0) {
      notes.add("no row has a size, so all values have 100 bytes. Add a column named size.");
    } else if (unsized > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "writes without a size: %,d. They get the mean, %,d.",
              unsized,
              meanBytes));
    }
    long tickNanos = tickNanos();
    if (tickNanos >= MINUTE) {
      notes.add(
          "the times show no seconds, so rows are spread over steps of %s. Bursts are lost, and the rate is too low if the first or last step was recorded in part."
              .formatted(Units.format(Duration.ofNanos(tickNanos))));
    } else if (steps == 0 && rows > 1) {
      notes.add("all rows have one time, so they are spread over 1s, and their rate is a guess.");
    }
    return new Survey(
        rows,
        checksum,
        operations,
        zeroIsMiss,
        expires,
        meanBytes,
        written,
        new Survey.Timing(
            tickNanos,
            timeNanos + tickNanos,
            mostInSecond * 1e9 / Math.max(SECOND, tickNanos),
            crowds),
        new Survey.Stock(
            Stream.of(loaded).mapToLong(sums -> sums.rows).sum(),
            Stream.of(loaded).mapToLong(sums -> sums.bytes(meanBytes)).sum(),
            LongStream.of(made).sum(),
            mayMiss,
            passEnds));
  }

  /** After the survey: whole sentences, each starting with its place. */
  List<String> warnings() {
    return notes.stream().map(note -> Place.of(file) + ": " + note).toList();
  }

  private boolean readsHaveSizes() {
    try (TraceRows trace = TraceRows.open(file, mostRows)) {
      Row row = new Row();
      boolean found = trace.isTwitters();
      while (!found && trace.next(row)) {
        found = row.operation == Operation.READ && row.size > 0;
      }
      return found;
    }
  }

  private void pass(int from) {
    for (int part = from; part < KeyTable.PARTS; part++) {
      loaded[part] = new Sums();
      made[part] = 0;
    }
    KeyTable keys = new KeyTable(from, KeyTable.PARTS, tableSlots);
    Origins origins = new Origins(keys, zeroIsMiss);
    try (TraceRows trace = TraceRows.open(file, from == 0 ? mostRows : rows)) {
      for (Row row = new Row(); trace.next(row); ) {
        long hash = row.keyHash();
        if (from == 0) {
          count(row, hash);
        }
        switch (origins.of(row, hash)) {
          case LOADED -> loaded[KeyTable.part(hash)].add(row);
          case MADE -> made[KeyTable.part(hash)]++;
          case MAY_MISS -> mayMiss = true;
          case NOTHING -> {}
        }
      }
      if (from == 0) {
        notes.addAll(trace.notes());
      }
    }
    passEnds.add(keys.end());
  }

  private void count(Row row, long hash) {
    rows++;
    checksum = Survey.checksum(checksum, row, hash);
    byOperation.computeIfAbsent(row.operation, operation -> new Sums()).add(row);
    expires |= row.ttlSeconds > 0;
    if (row.timeNanos != timeNanos) {
      closeTime();
      divisorNanos = commonDivisor(row.timeNanos - timeNanos, divisorNanos);
      steps++;
      rowsInSecond = row.timeNanos / SECOND == timeNanos / SECOND ? rowsInSecond : 0;
      timeNanos = row.timeNanos;
      rowsAtTime = 0;
    }
    rowsAtTime++;
    mostInSecond = Math.max(mostInSecond, ++rowsInSecond);
  }

  private void closeTime() {
    if (rowsAtTime >= Playback.CROWD) {
      crowds.put(timeNanos, rowsAtTime);
    }
  }

  private long tickNanos() {
    if (steps >= STEPS_FOR_TICK) {
      return divisorNanos;
    }
    if (steps > 0 && divisorNanos % MINUTE == 0) {
      return divisorNanos % Dates.DAY_NANOS == 0 ? Dates.DAY_NANOS : MINUTE;
    }
    return commonDivisor(divisorNanos, SECOND);
  }

  private static long commonDivisor(long first, long second) {
    return second == 0 ? first : commonDivisor(second, first % second);
  }
}
