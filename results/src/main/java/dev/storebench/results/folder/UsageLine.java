package dev.storebench.results.folder;

import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for samples and accounts, of which a day has so many that Jackson took a sixth of a
 * report's time (LongRunBenchmark). It reads only a line exactly as {@link Json} writes it, without
 * escapes or negative numbers. For any other it gives null, and Jackson reads or refuses that.
 */
final class UsageLine {
  private static final int METER_COUNTS = 7;

  /** So many cannot overflow a long. */
  private static final int MOST_DIGITS = 18;

  private final String line;
  private int position;
  private boolean usual = true;

  private UsageLine(String line) {
    this.line = line;
  }

  static @Nullable Sample sample(String text) {
    UsageLine line = new UsageLine(text);
    return line.ifWhole(
        new Sample(
            line.past("{\"atNanos\":").number(),
            line.past(",\"idleMillis\":").numberOrNull(),
            line.past(",\"loopbackBytes\":").numberOrNull(),
            line.past(",\"disks\":").disks(),
            line.past(",\"pacingMillis\":").numberOrNull(),
            line.past(",\"harness\":").meter(),
            line.past(",\"nodes\":").list(line::meter)));
  }

  static @Nullable Account account(String text) {
    UsageLine line = new UsageLine(text);
    return line.ifWhole(
        new Account(
            line.past("{\"atNanos\":").number(), line.past(",\"servers\":").list(line::server)));
  }

  private <T> @Nullable T ifWhole(T content) {
    past("}");
    return usual && position == line.length() ? content : null;
  }

  private Account.Server server() {
    Account.Server server =
        new Account.Server(
            past("{\"meter\":").meter(),
            past(",\"diskBytes\":").numberOrNull(),
            past(",\"dataBytes\":").numberOrNull(),
            past(",\"limitBytes\":").numberOrNull(),
            past(",\"wholeServer\":").flag(),
            past(",\"note\":").text());
    past("}");
    return server;
  }

  private Sample.@Nullable Disks disks() {
    if (skips("null")) {
      return null;
    }
    Sample.Disks disks =
        new Sample.Disks(past("[").number(), past(",").number(), past(",").number());
    past("]");
    return disks;
  }

  private Meter meter() {
    String name = past("[").text();
    @Nullable Long[] counts = new Long[METER_COUNTS];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = past(",").numberOrNull();
    }
    past("]");
    return new Meter(
        name, counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], counts[6]);
  }

  private <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    past("[");
    while (usual && !skips("]")) {
      past(items.isEmpty() ? "" : ",");
      items.add(item.get());
    }
    return items;
  }

  private boolean flag() {
    boolean set = skips("true");
    past(set ? "" : "false");
    return set;
  }

  private String text() {
    past("\"");
    int start = position;
    while (next() >= ' ' && next() != '"' && next() != '\\') {
      position++;
    }
    String text = line.substring(start, position);
    past("\"");
    return text;
  }

  private @Nullable Long numberOrNull() {
    return skips("null") ? null : number();
  }

  private long number() {
    int start = position;
    long value = 0;
    for (char digit = next(); digit >= '0' && digit <= '9'; digit = next()) {
      value = 10 * value + (digit - '0');
      position++;
    }
    int digits = position - start;
    usual &= digits == 1 || (digits > 1 && digits <= MOST_DIGITS && line.charAt(start) != '0');
    return usual ? value : 0;
  }

  private char next() {
    return position < line.length() ? line.charAt(position) : 0;
  }

  private UsageLine past(String expected) {
    usual &= skips(expected);
    return this;
  }

  private boolean skips(String text) {
    boolean found = line.startsWith(text, position);
    position += found ? text.length() : 0;
    return found;
  }
}
