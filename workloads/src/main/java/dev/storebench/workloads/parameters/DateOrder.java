package dev.storebench.workloads.parameters;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which comes first in a date such as 01/02/2026. Other dates read the same in both. */
enum DateOrder {
  DAY_FIRST,
  MONTH_FIRST;

  private static final Pattern DATE_AND_TIME =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?<date>.{6,24}?)"
              + "(?:(?:T|,? )(?<hour>\\d\\d?):(?<minute>\\d\\d)"
              + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
              + " ?(?:(?<half>[ap])\\.?m\\.?)? ?(?:Z|UTC|GMT)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d\\d?|[A-Za-z]{3,9})[-/.](?<day>\\d\\d?)");
  private static final Pattern COMPACT =
      Pattern.compile("(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)");
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile(
          "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<month>[A-Za-z]{3,9})[.,]?[-/ ]?(?<year>\\d{4})");
  private static final Pattern NAME_THEN_DAY =
      Pattern.compile(
          "(?<month>[A-Za-z]{3,9})\\.?[-/ ](?<day>\\d\\d?)(?:st|nd|rd|th)?,?[-/ ](?<year>\\d{4})");
  private static final Pattern DAY_THEN_MONTH =
      Pattern.compile("(?<day>\\d\\d?)[-/.](?<month>\\d\\d?)[-/.](?<year>\\d{4})");
  private static final Pattern MONTH_THEN_DAY =
      Pattern.compile("(?<month>\\d\\d?)[-/.](?<day>\\d\\d?)[-/.](?<year>\\d{4})");
  private static final Pattern SPACES = Pattern.compile("\\h+");

  /** The time to the millisecond, in UTC unless it has an offset. Null if the text is none. */
  @Nullable Instant read(String text) {
    Matcher parts = DATE_AND_TIME.matcher(SPACES.matcher(text).replaceAll(" "));
    if (!parts.matches()) {
      return null;
    }
    try {
      LocalDate date = date(parts.group("date"));
      ZoneOffset offset = ZoneOffset.of(Objects.requireNonNullElse(parts.group("offset"), "Z"));
      return date.atTime(time(parts)).toInstant(offset);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private LocalDate date(String text) {
    Pattern numeric = this == DAY_FIRST ? DAY_THEN_MONTH : MONTH_THEN_DAY;
    Matcher parts =
        Stream.of(YEAR_FIRST, numeric, COMPACT, DAY_THEN_NAME, NAME_THEN_DAY)
            .map(pattern -> pattern.matcher(text))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(() -> new DateTimeException("no date"));
    return LocalDate.of(number(parts, "year"), month(parts.group("month")), number(parts, "day"));
  }

  private static Month month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Month.of(Integer.parseInt(text));
    }
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException("no month"));
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new DateTimeException("no hour of a half day");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = Objects.requireNonNullElse(parts.group("fraction"), "") + "000";
    int nanos = Integer.parseInt(fraction.substring(0, 3)) * 1_000_000;
    return LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
  }

  private static int number(Matcher parts, String name) {
    return Integer.parseInt(Objects.requireNonNullElse(parts.group(name), "0"));
  }
}
