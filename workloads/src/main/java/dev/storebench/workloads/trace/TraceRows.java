package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Operation;
import dev.storebench.config.InputException;
import dev.storebench.config.Units;
import dev.storebench.workloads.csv.DecimalMark;
import dev.storebench.workloads.csv.Sheet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One pass over a trace. A bad row is an {@link InputException} that names its line. */
public final class TraceRows implements AutoCloseable {
  /** A row may be this much older than one above it, as in a log that several threads write. */
  private static final long MOST_DISORDER_NANOS = 1_000_000_000;

  /** Twice this, a last tick included, still fits a long. */
  private static final long LONGEST_NANOS = 36_525 * Dates.DAY_NANOS;

  private static final long MOST_VALUE_BYTES = 64 << 20;

  /** Fewer seconds than this may well be the days of a spreadsheet. */
  private static final long LIKELY_DAYS_NANOS = 366 * 1_000_000_000L;

  private static final int FEWEST_NUMBERED_ROWS = 10;
  private static final int MOST_SPELLINGS = 64;
  private static final int MOST_QUOTED = 60;
  private static final Pattern NOTHING = Pattern.compile("(?i)|-|-1|n/?a|nan|null|none|nil|\\\\N");

  private record Spelling(String text, Operation operation) {}

  private final Sheet sheet;
  private final Columns columns;
  private final Times times;
  private final Numbers sizes;
  private final Numbers keySizes;
  private final Numbers ttls;
  private final long mostRows;
  private final List<Spelling> spellings = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private long rows;
  private long firstNanos;
  private long latestNanos;
  private long disordered;

  /** Whether each key so far is the one above it plus 1, in a column that may number the rows. */
  private boolean keysCountUp;

  private long lastKey;

  private TraceRows(Sheet sheet, long mostRows) {
    this.sheet = sheet;
    this.mostRows = mostRows;
    columns = Columns.of(sheet);
    times = new Times(sheet, columns, notes);
    sizes = numbers(columns.size().unit() <= 1, true);
    keySizes = numbers(columns.keySize().unit() <= 1, true);
    ttls = numbers(columns.ttl().unit() <= 1_000_000_000, false);
    keysCountUp = !columns.keyIsSure(sheet);
  }

  static TraceRows open(Path file, long mostRows) {
    Sheet sheet = Sheet.open(file, Words.column("operation").subList(0, 4));
    try {
      return new TraceRows(sheet, mostRows);
    } catch (InputException e) {
      sheet.close();
      throw e;
    }
  }

  /** Fills in the next row, if there is one. */
  public boolean next(Row row) {
    if (rows == mostRows || !sheet.next()) {
      return false;
    }
    // Twitter does not quote keys that hold commas, so those push the later cells along.
    int shift = columns.twitter() ? sheet.width() - Columns.TWITTER_WIDTH : 0;
    if (shift < 0) {
      throw sheet.error(
          "this row has %d cells, and Twitter's format has 7: time, key, key size, value size, client, operation, TTL."
              .formatted(sheet.width()));
    }
    row.timeNanos = time();
    row.operation = operation(columns.operation().place() + shift);
    key(shift, row.key);
    row.size = (int) amount("size", columns.size(), sizes, shift, 1, MOST_VALUE_BYTES);
    long ttl = amount("ttl", columns.ttl(), ttls, shift, 1_000_000_000, Integer.MAX_VALUE);
    row.ttlSeconds =
        row.operation == Operation.UPSERT
            ? (int) Math.max(0, Math.min(ttl, Row.MOST_TTL_SECONDS))
            : 0;
    rows++;
    return true;
  }

  boolean isTwitters() {
    return columns.twitter();
  }

  /** After the last row: what was assumed or mended, as sentences without a place. */
  List<String> notes() {
    refuseDoubtfulTimes();
    List<String> all = new ArrayList<>(notes);
    if (times.maybeDays() && latestNanos > 0) {
      all.add(
          "the times are read as seconds. Name the column time_s, or time_days if they are a"
              + " spreadsheet's days.");
    }
    if (keysCountUp && rows >= FEWEST_NUMBERED_ROWS) {
      all.add(
          "\"%s\" is taken for the key, but counts up like a row number. Name the key's column key."
              .formatted(sheet.header().get(columns.key().place())));
    }
    if (disordered > 0) {
      all.add(
          String.format(
              Locale.ROOT,
              "rows that are up to 1 s older than one above them: %,d. They are sent in the file's"
                  + " order, at that row's time.",
              disordered));
    }
    return all;
  }

  @Override
  public void close() {
    sheet.close();
  }

  private void refuseDoubtfulTimes() {
    if (times.maybeDays() && latestNanos > 0 && latestNanos < LIKELY_DAYS_NANOS) {
      throw sheet.error(
          "the times could be seconds or a spreadsheet's days. Name the column time_s or"
              + " time_days.");
    }
    if (times.lackSeconds() && latestNanos == 0) {
      throw sheet.error(
          "all rows have one time, without seconds, so the trace has no rate. Save the times with"
              + " their seconds.");
    }
    if (!columns.twitter() && latestNanos <= MOST_DISORDER_NANOS && disordered > rows / 2) {
      throw sheet.error(
          "\"%s\" mostly does not rise, so it may be how long requests took. Rename it and name the right column time, or sort the trace."
              .formatted(sheet.header().get(columns.time().place())));
    }
  }

  private long time() {
    long nanos;
    try {
      nanos = times.read();
    } catch (IllegalArgumentException e) {
      throw invalid("time", columns.time().place(), String.valueOf(e.getMessage()));
    }
    if (rows == 0) {
      firstNanos = nanos;
    }
    if (Math.abs((double) nanos - firstNanos) > LONGEST_NANOS) {
      throw invalid(
          "time", columns.time().place(), "it is over 100 years from the first row. Correct one");
    }
    nanos -= firstNanos;
    if (nanos < latestNanos - MOST_DISORDER_NANOS) {
      throw invalid(
          "time",
          columns.time().place(),
          "it is %s before a row above it. %s the trace by time, oldest first"
              .formatted(
                  Units.format(Duration.ofNanos(latestNanos - nanos)),
                  times.isClock()
                      ? "Give each time its date and its hour of 24, and only then sort"
                      : "Sort"));
    }
    disordered += nanos < latestNanos ? 1 : 0;
    latestNanos = Math.max(latestNanos, nanos);
    return latestNanos;
  }

  private Operation operation(int place) {
    for (int i = 0; i < spellings.size(); i++) {
      if (holds(place, spellings.get(i).text())) {
        return spellings.get(i).operation();
      }
    }
    Operation operation = Words.OPERATIONS.get(Words.plain(sheet.text(place)));
    if (operation == null) {
      throw invalid("operation", place, "write get, set, update or delete, or remove the row");
    }
    if (spellings.size() < MOST_SPELLINGS) {
      spellings.add(new Spelling(sheet.text(place), operation));
    }
    return operation;
  }

  private boolean holds(int place, String text) {
    boolean same = sheet.length(place) == text.length();
    for (int i = 0, start = sheet.start(place); same && i < text.length(); i++) {
      same = sheet.characters()[start + i] == text.charAt(i);
    }
    return same;
  }

  private void key(int shift, Bytes into) {
    int place = columns.key().place();
    int least =
        (int) amount("key size", columns.keySize(), keySizes, shift, 1, KeySpelling.MOST_BYTES);
    if (shift > 0) {
      char[] joined =
          IntStream.rangeClosed(place, place + shift)
              .mapToObj(sheet::text)
              .collect(Collectors.joining(","))
              .toCharArray();
      KeySpelling.write(joined, 0, joined.length, least, into);
    } else if (sheet.length(place) == 0) {
      throw sheet.error("this row has no key. Give it one, or remove the row.");
    } else if (sheet.isRounded(place)) {
      throw invalid("key", place, Sheet.ROUNDED);
    } else {
      KeySpelling.write(sheet.characters(), sheet.start(place), sheet.length(place), least, into);
    }
    if (keysCountUp) {
      int from = sheet.start(place);
      long number = Numbers.digits(sheet.characters(), from, from + sheet.length(place));
      keysCountUp = number >= 0 && (rows == 0 || number == lastKey + 1);
      lastKey = number;
    }
    if (into.length() > KeySpelling.MOST_BYTES) {
      throw invalid("key", place, "it is longer than the limit of 2,048 bytes");
    }
  }

  /** A whole number of {@code unit}s, rounded up; or -1 if the row states none. */
  private long amount(
      String what, Columns.Column column, Numbers numbers, int shift, long unit, long most) {
    int place = column.place() + shift;
    if (!column.present() || sheet.length(place) == 0) {
      return Row.UNSIZED;
    }
    int from = sheet.start(place);
    long amount = Numbers.digits(sheet.characters(), from, from + sheet.length(place));
    double scale = column.unit() == 0 ? 1 : (double) column.unit() / unit;
    // Times a scale of 1e-9, whole seconds would come out a little more, and be rounded up.
    double exact = scale < 1 ? (double) amount * column.unit() / unit : amount * scale;
    if (amount < 0) {
      String text = sheet.text(place);
      if (NOTHING.matcher(text).matches()) {
        return Row.UNSIZED;
      }
      try {
        exact = spelled(numbers, text, scale, unit);
      } catch (IllegalArgumentException e) {
        throw invalid(what, place, String.valueOf(e.getMessage()));
      }
    }
    if (exact < 0 || exact > most) {
      throw invalid(what, place, String.format(Locale.ROOT, "it must be from 0 to %,d", most));
    }
    return (long) Math.ceil(exact);
  }

  private static double spelled(Numbers numbers, String text, double scale, long unit) {
    Optional<BigDecimal> number = numbers.read(text);
    if (number.isEmpty()) {
      return unit == 1 ? (double) Units.bytes(text) : Units.duration(text).toNanos() / 1e9;
    }
    if (unit == 1 && scale == 1 && number.get().stripTrailingZeros().scale() > 0) {
      throw new IllegalArgumentException(
          "write whole bytes, or name the unit in the header, as in size_kb");
    }
    return number.get().multiply(BigDecimal.valueOf(scale)).doubleValue();
  }

  /**
   * Settles a number such as 1.125 only where the other reading is far-fetched.
   *
   * @param smallUnit whether the column counts bytes, or seconds at most
   */
  private Numbers numbers(boolean smallUnit, boolean bytes) {
    char separator = sheet.separator();
    return new Numbers(
        text -> {
          if (text.contains(",") ? smallUnit && separator != ';' : separator == ',') {
            return Optional.of(DecimalMark.POINT);
          }
          // Bytes have no decimals but zeros.
          return smallUnit && bytes && separator == ';' && text.matches(".*\\.(?!000).*")
              ? Optional.of(DecimalMark.COMMA)
              : Optional.empty();
        });
  }

  private InputException invalid(String what, int place, String advice) {
    String text = sheet.text(place).replaceAll("\\p{Cntrl}", " ");
    String quoted = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
    return sheet.error(what + " cannot be \"" + quoted + "\": " + advice + ".");
  }
}
