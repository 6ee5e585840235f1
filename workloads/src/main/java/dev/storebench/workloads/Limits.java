package dev.storebench.workloads;

import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.time.Duration;

/** What a workload may ask for, whichever kind of file it comes from. */
final class Limits {
  static final int RECORD_BYTES = 64 << 20;
  private static final int FIELDS = 1000;
  private static final int SCAN_LENGTH = 1_000_000;
  private static final long SERIES = 1_000_000_000_000L;
  private static final Duration TTL = Duration.ofDays(3650);
  private static final int PADDING = 200;

  /** The moves of a week, each over up to 10^12 records, then still add up within a long. */
  private static final Duration LEAST_BETWEEN_MOVES = Duration.ofMillis(100);

  private Limits() {}

  static int fields(Value value) {
    return (int) value.count(1, FIELDS);
  }

  static int fieldBytes(Value value) {
    return (int) value.bytes(1, RECORD_BYTES);
  }

  static int scanLength(Value value) {
    return (int) value.count(1, SCAN_LENGTH);
  }

  static long seriesCount(Value value) {
    return value.count(1, SERIES);
  }

  static int ttlSeconds(Value value) {
    Duration ttl = value.duration(Duration.ofSeconds(1), TTL);
    if (ttl.toNanosPart() != 0) {
      throw value.invalid("write whole seconds");
    }
    return (int) ttl.toSeconds();
  }

  static int padding(Value value) {
    return (int) Math.max(1, value.count(0, PADDING));
  }

  static int keyBytes(Value value) {
    if (value.parse(Units::bytes) < Keys.LEAST_SIZE) {
      throw value.invalid(
          "so few bytes cannot tell all records apart. Write " + Keys.LEAST_SIZE + " or more");
    }
    return (int) value.bytes(Keys.LEAST_SIZE, Keys.MOST_SIZE);
  }

  static int prefixBytes(Value value) {
    return (int) value.count(1, Keys.MOST_SIZE);
  }

  static Duration timeBetweenMoves(Value value) {
    return value.duration(LEAST_BETWEEN_MOVES, Duration.ofDays(7));
  }

  static String fieldPrefix(Value value) {
    if (!value.text().matches("[A-Za-z]\\w{0,39}")) {
      throw value.invalid("write a letter, then up to 39 letters, digits and underscores");
    }
    return value.text();
  }

  static Values requireFit(Values values, Value where) {
    if ((long) values.fields() * values.size().max() > RECORD_BYTES) {
      throw where.error(
          values.fields()
              + " fields of up to "
              + values.size().max()
              + " bytes pass the limit of 64 MB a record. Use fewer or smaller fields.");
    }
    return values;
  }
}
