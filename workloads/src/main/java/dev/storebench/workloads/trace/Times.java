package dev.storebench.workloads.trace;

import dev.storebench.config.Units;
import dev.storebench.workloads.csv.DecimalMark;
import dev.storebench.workloads.csv.Sheet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one trace's times, in order. What it cannot read is an IllegalArgumentException. */
final class Times {
  private static final long SECOND = 1_000_000_000;
  private static final long LEAST_TURN_NANOS = Dates.HOUR_NANOS / 2;
  private static final int LONGEST_TEXT = 100;
  private static final double[] TENTHS =
      IntStream.rangeClosed(0, 18).mapToDouble(digits -> Math.pow(10, -digits)).toArray();

  /** The seconds since 1970 from 2001 to 2100. */
  private static final double EPOCH_FROM = 1e9;

  private static final double EPOCH_TO = 4.1e9;

  private final Sheet sheet;
  private final Columns columns;
  private final Dates dates = new Dates();
  private final Numbers numbers = new Numbers(this::guess);
  private final List<String> notes;

  /** Null until the first row has shown whether times are numbers. */
  private @Nullable Boolean numeric;

  private long unitNanos;

  private boolean maybeDays;
  private String lastText = "";
  private long lastNanos;
  private long turnedNanos;

  /** What it assumes about the unit is added to the notes. */
  Times(Sheet sheet, Columns columns, List<String> notes) {
    this.sheet = sheet;
    this.columns = columns;
    this.notes = notes;
    unitNanos = columns.time().unit();
  }

  /** The time of the sheet's row, from an origin that all rows share. */
  long read() {
    boolean first = numeric == null;
    long beforeNanos = lastNanos;
    try {
      long nanos = Boolean.TRUE.equals(numeric) ? plain() : -1;
      lastNanos = nanos >= 0 ? nanos : spelled(sheet.text(columns.time().place()));
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("it is too large for the unit of its column", e);
    }
    if (first) {
      refuseNumberBesideDate();
    } else if (Math.abs(lastNanos - beforeNanos) > LEAST_TURN_NANOS) {
      turn(beforeNanos);
    }
    long sinceNanos = lastNanos + turnedNanos;
    // A spreadsheet's days hold no more than milliseconds, and the rest is rounding.
    return unitNanos == Dates.DAY_NANOS
        ? (sinceNanos + 500_000) / 1_000_000 * 1_000_000
        : sinceNanos;
  }

  /** Whether the times are times of day, with no date. */
  boolean isClock() {
    return Boolean.FALSE.equals(numeric) && !dates.dated();
  }

  /** Whether the times are dates or times of day, and none so far has shown its seconds. */
  boolean lackSeconds() {
    return Boolean.FALSE.equals(numeric) && !dates.showedSeconds();
  }

  /** Whether numbers that were taken for seconds begin as a spreadsheet's count of days would. */
  boolean maybeDays() {
    return maybeDays;
  }

  /** Digits with at most a point, or else -1. This is the path of TraceBenchmark. */
  private long plain() {
    char[] text = sheet.characters();
    int from = sheet.start(columns.time().place());
    int to = from + sheet.length(columns.time().place());
    int point = from;
    while (point < to && text[point] != '.') {
      point++;
    }
    long whole = Numbers.digits(text, from, point);
    long fraction = point == to ? 0 : Numbers.digits(text, point + 1, to);
    if (whole < 0 || fraction < 0 || (point < to && !numbers.hasDecimalPoint())) {
      return -1;
    }
    double part = point == to ? 0 : fraction * TENTHS[to - point - 1];
    return Math.addExact(Math.multiplyExact(whole, unitNanos), Math.round(part * unitNanos));
  }

  private long spelled(String text) {
    if (text.isEmpty() || text.length() > LONGEST_TEXT) {
      throw new IllegalArgumentException("every row needs a time");
    }
    Optional<BigDecimal> number =
        Boolean.FALSE.equals(numeric) ? Optional.empty() : numbers.read(text);
    if (numeric == null) {
      numeric = number.isPresent() || text.matches("[\\d.]+ ?\\p{L}+");
      chooseUnit(number.map(BigDecimal::doubleValue).orElse(0.0));
    }
    if (numeric) {
      return number.map(this::scaled).orElseGet(() -> withUnit(text));
    }
    String whole =
        columns.date().present() && text.matches("\\d\\d?:.*")
            ? sheet.text(columns.date().place()) + " " + text
            : text;
    long nanos = whole.equals(lastText) ? lastNanos : dates.nanos(whole);
    lastText = whole;
    return nanos;
  }

  private static long withUnit(String text) {
    if (!text.matches("[\\d.]+ ?\\p{L}+")) {
      throw new IllegalArgumentException("write a number, as in the rows above");
    }
    return Units.duration(text).toNanos();
  }

  private long scaled(BigDecimal number) {
    if (number.scale() < 0 && number.doubleValue() >= EPOCH_FROM) {
      throw new IllegalArgumentException(
          "a spreadsheet has cut off its last digits. Format the column as a number, and save it"
              + " again");
    }
    return number
        .multiply(BigDecimal.valueOf(unitNanos))
        .setScale(0, RoundingMode.HALF_UP)
        .longValueExact();
  }

  /** Time does not go back, which may tell 1,500 from 1.5. */
  private Optional<DecimalMark> guess(String text) {
    boolean comma = text.contains(",");
    double asDecimal = Double.parseDouble(text.replace(',', '.').replace('\u2212', '-'));
    if (numeric != null && lastNanos > (asDecimal + 1) * unitNanos) {
      return Optional.of(comma ? DecimalMark.POINT : DecimalMark.COMMA);
    }
    return comma == (sheet.separator() == ';')
        ? Optional.of(comma ? DecimalMark.COMMA : DecimalMark.POINT)
        : Optional.empty();
  }

  /** A clock that shows no date starts again at midnight, or each hour if it shows no hours. */
  private void turn(long beforeNanos) {
    long periodNanos = dates.periodNanos();
    long gapNanos = periodNanos - Math.abs(lastNanos - beforeNanos);
    boolean undated =
        Boolean.TRUE.equals(numeric) ? Math.max(lastNanos, beforeNanos) < periodNanos : isClock();
    if (!undated || gapNanos <= 0 || gapNanos > periodNanos / 24) {
      return;
    }
    if (lastNanos < beforeNanos) {
      turnedNanos += periodNanos;
      String note =
          "the times start again from 0, which is read as the next %s."
              .formatted(periodNanos == Dates.DAY_NANOS ? "day" : "hour");
      if (!notes.contains(note)) {
        notes.add(note);
      }
    } else if (turnedNanos > 0 || gapNanos <= SECOND) {
      // A row from just before the turn, out of order.
      turnedNanos -= periodNanos;
    }
  }

  /** Unless it counts from 1970, a number beside a date may be how long the request took. */
  private void refuseNumberBesideDate() {
    if (Boolean.TRUE.equals(numeric)
        && columns.date().present()
        && lastNanos < EPOCH_FROM * SECOND) {
      throw sheet.error(
          "either \"%s\" or \"%s\" could say when a request was sent. Rename the one that does not."
              .formatted(
                  sheet.header().get(columns.date().place()),
                  sheet.header().get(columns.time().place())));
    }
  }

  private void chooseUnit(double first) {
    if (unitNanos != 0) {
      return;
    }
    unitNanos = SECOND;
    maybeDays = first >= 36_526 && first < 73_051;
    if (first < EPOCH_TO) {
      return;
    }
    for (String name : List.of("milliseconds", "microseconds", "nanoseconds")) {
      unitNanos /= 1000;
      double seconds = first * unitNanos / SECOND;
      if (seconds >= EPOCH_FROM && seconds < EPOCH_TO) {
        notes.add("the times are read as " + name + " since 1970, going by their size.");
        return;
      }
    }
    throw new IllegalArgumentException(
        "it is too large for seconds. Name the column time_ms, time_us or time_ns");
  }
}
