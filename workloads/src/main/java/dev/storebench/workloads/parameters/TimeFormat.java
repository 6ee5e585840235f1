package dev.storebench.workloads.parameters;

import dev.storebench.config.Value;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes times as text, in UTC and in English, with ISO weeks. */
final class TimeFormat implements Serializable {
  private static final long serialVersionUID = 1;

  /** The region gives the rule for weeks, and leaves the names of months alone. */
  private static final Locale ISO_WEEKS = Locale.forLanguageTag("en-US-u-fw-mon-rg-gbzzzz");

  private final String pattern;
  private final transient DateTimeFormatter formatter;

  private TimeFormat(String pattern) {
    this.pattern = pattern;
    formatter = DateTimeFormatter.ofPattern(pattern, ISO_WEEKS).withZone(ZoneOffset.UTC);
  }

  static TimeFormat read(Value value) {
    String letters = value.text().replaceAll("'[^']*'", "");
    // Each of these is a valid pattern that would put times into the wrong buckets.
    refuse(value, letters, "Y", "w", "Y is the year of a week. Write yyyy, as in yyyy-MM-dd");
    refuse(value, letters, "w.*[yu]|[yu].*w", "Y", "the year of a week is YYYY, as in YYYY-ww");
    refuse(value, letters, "M.*D|D.*M", "d", "D is the day of the year. Write dd");
    refuse(value, letters, "m", "[HhKks]", "m is the minute. Write MM for the month");
    refuse(value, letters, "H:M", "m", "M is the month. Write mm for the minute");
    refuse(value, letters, "h", "[aB]", "h counts to 12. Write HH");
    try {
      TimeFormat format = new TimeFormat(value.text());
      format.apply(Instant.EPOCH);
      return format;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw value.invalid("write a pattern such as yyyy-MM-dd, with other letters in 'quotes'");
    }
  }

  private static void refuse(Value value, String letters, String has, String lacks, String advice) {
    if (Pattern.compile(has).matcher(letters).find()
        && !Pattern.compile(lacks).matcher(letters).find()) {
      throw value.invalid(advice);
    }
  }

  String apply(Instant time) {
    return formatter.format(time);
  }

  /** A formatter cannot be serialised. */
  private Object readResolve() {
    return new TimeFormat(pattern);
  }
}
