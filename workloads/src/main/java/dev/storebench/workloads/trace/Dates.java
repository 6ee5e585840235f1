package dev.storebench.workloads.trace;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one trace's dates and times of day, in order. Only the time between rows matters, so a date
 * such as 01/02/2024 is in doubt only when it changes. The next day then settles it.
 */
final class Dates {
  static final long HOUR_NANOS = 3_600_000_000_000L;
  static final long DAY_NANOS = 24 * HOUR_NANOS;

  private static final String ADVICE =
      "write seconds such as 12.5, or a time such as 2024-03-01 12:00:05.250";
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(?<!\\d)(\\d{1,2}):(\\d\\d)(?::(\\d\\d))?(?:[.,](\\d{1,9})\\d*)?"
              + "\\h*(?:([ap])\\.?m\\.?)?\\h*(?:z|utc|gmt)?\\h*([-+]\\d\\d(?::?\\d\\d)?)?\\h*(?:utc)?$");
  private static final Pattern PART = Pattern.compile("\\d+|\\p{L}{3,}");

  /** The last date as days since 1970 under each reading that still holds. */
  private List<@Nullable Long> readings = List.of();

  private @Nullable String lastDate;
  private long days;
  private boolean showedSeconds;
  private boolean hidesHours;

  /** Nanoseconds since the midnight before the first time, by UTC if the text has an offset. */
  long nanos(String text) {
    Matcher clock = CLOCK.matcher(text);
    boolean timed = clock.find();
    String date = timed ? text.substring(0, clock.start()) : text;
    try {
      if (!date.equals(lastDate)) {
        moveTo(date);
      }
      return Math.multiplyExact(days, DAY_NANOS) + (timed ? ofDay(clock, date.isEmpty()) : 0);
    } catch (DateTimeException | NumberFormatException e) {
      throw new IllegalArgumentException(ADVICE, e);
    }
  }

  boolean dated() {
    return lastDate != null && !lastDate.isEmpty();
  }

  boolean showedSeconds() {
    return showedSeconds;
  }

  /** After how long times without a date start again. */
  long periodNanos() {
    return hidesHours ? HOUR_NANOS : DAY_NANOS;
  }

  private long ofDay(Matcher clock, boolean alone) {
    int first = Integer.parseInt(clock.group(1));
    int second = Integer.parseInt(clock.group(2));
    String fraction = clock.group(4);
    int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
    boolean hasSeconds = clock.group(3) != null;
    showedSeconds |= hasSeconds || fraction != null;
    hidesHours = !hasSeconds && fraction != null;
    if (hidesHours) {
      // Spreadsheets show a time that has a fraction as minutes and seconds.
      return LocalTime.of(0, first, second, nanos).toNanoOfDay();
    }
    String half = clock.group(5);
    int hour = half == null ? first : first % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    int seconds = hasSeconds ? Integer.parseInt(clock.group(3)) : 0;
    long offset = clock.group(6) == null ? 0 : ZoneOffset.of(clock.group(6)).getTotalSeconds();
    // Without a date, the hours may be those since the start, and pass 24.
    int laps = alone ? hour / 24 : 0;
    return LocalTime.of(hour - 24 * laps, second, seconds, nanos).toNanoOfDay()
        + laps * DAY_NANOS
        - offset * 1_000_000_000L;
  }

  private void moveTo(String date) {
    List<@Nullable Long> next = date.isEmpty() ? Arrays.asList(0L, 0L, 0L) : readings(date);
    if (lastDate != null) {
      if (date.isEmpty() || lastDate.isEmpty()) {
        throw new IllegalArgumentException("only some rows have a date. Give one to all");
      }
      days += step(next);
    } else if (next.stream().allMatch(Objects::isNull)) {
      throw new IllegalArgumentException(ADVICE);
    }
    readings = next;
    lastDate = date;
  }

  private long step(List<@Nullable Long> next) {
    Set<Long> steps = new HashSet<>();
    for (int i = 0; i < next.size(); i++) {
      Long from = readings.get(i);
      Long to = next.get(i);
      if (from == null || to == null) {
        next.set(i, null);
      } else {
        steps.add(to - from);
      }
    }
    if (steps.size() > 1) {
      steps.removeIf(step -> Math.abs(step) > 1);
      if (steps.size() != 1) {
        throw new IllegalArgumentException(
            "the day or the month could come first. Write dates as 2024-03-01");
      }
    }
    return steps.stream().findAny().orElseThrow(() -> new IllegalArgumentException(ADVICE));
  }

  /** As year-month-day, day-month-year and month-day-year; null where that is no date. */
  private static List<@Nullable Long> readings(String date) {
    List<String> parts =
        PART.matcher(date.toUpperCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .filter(part -> Stream.of(DayOfWeek.values()).noneMatch(d -> d.name().startsWith(part)))
            .toList();
    if (parts.size() != 3) {
      throw new IllegalArgumentException(ADVICE);
    }
    return Arrays.asList(
        day(parts.get(0), parts.get(1), parts.get(2)),
        day(parts.get(2), parts.get(1), parts.get(0)),
        day(parts.get(2), parts.get(0), parts.get(1)));
  }

  private static @Nullable Long day(String year, String month, String day) {
    if (!year.matches("\\d\\d|\\d{4}") || !day.matches("\\d\\d?")) {
      return null;
    }
    int number =
        Stream.of(Month.values())
            .filter(named -> named.name().startsWith(month))
            .map(Month::getValue)
            .findAny()
            .orElseGet(() -> month.matches("\\d\\d?") ? Integer.parseInt(month) : 0);
    try {
      int century = year.length() == 2 ? 2000 : 0;
      return LocalDate.of(century + Integer.parseInt(year), number, Integer.parseInt(day))
          .toEpochDay();
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }
}
