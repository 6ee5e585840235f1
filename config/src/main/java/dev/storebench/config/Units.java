package dev.storebench.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Numbers with units, as people type them. Each parser throws {@link IllegalArgumentException} with
 * a message that says what to write.
 */
public final class Units {
  private static final int MAX_CHARACTERS = 100;
  private static final Pattern QUANTITY =
      Pattern.compile("([-+]?[\\d.][\\d.,_]{0,40}(?:e[-+]?\\d{1,2})?)\\h*(\\D*)");
  private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?");
  private static final Pattern DOT_GROUPED = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+");
  private static final Pattern PER_SECOND =
      Pattern.compile("(?i)\\h*((ops|req)?\\h*/\\h*s(ec(ond)?)?|rps|qps)$");
  private static final Map<String, Long> MULTIPLES =
      Map.of("", 1L, "k", 1_000L, "m", 1_000_000L, "b", 1_000_000_000L, "g", 1_000_000_000L);

  private record Quantity(BigDecimal number, String unit) {}

  private Units() {}

  /** A length of time such as {@code 30s}, {@code 500 ms} or {@code 0.5min}. */
  public static Duration duration(String text) {
    String advice = "write a time such as 500ms, 30s, 5m or 1h";
    Quantity quantity = quantity(text, advice);
    String number = quantity.number().toPlainString();
    long unitNanos =
        switch (quantity.unit()) {
          case "ns" -> 1L;
          case "us", "µs", "μs" -> 1_000L;
          case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1_000_000L;
          case "s", "sec", "secs", "second", "seconds" -> 1_000_000_000L;
          case "m", "min", "mins", "minute", "minutes" -> 60_000_000_000L;
          case "h", "hr", "hrs", "hour", "hours" -> 3_600_000_000_000L;
          case "d", "day", "days" -> 86_400_000_000_000L;
          case "" -> {
            if (quantity.number().signum() > 0) {
              throw new IllegalArgumentException(
                  "it needs a unit. Write " + number + "s or " + number + "m");
            }
            yield 1L;
          }
          default -> throw new IllegalArgumentException(advice);
        };
    return Duration.ofNanos(whole(quantity.number(), unitNanos, advice));
  }

  /** A whole number such as {@code 1000}, {@code 1,000}, {@code 10k} or {@code 5b}. */
  public static long count(String text) {
    String advice = "write a whole number such as 1000 or 10k";
    return whole(multiplied(text, advice), 1, advice);
  }

  /** Requests a second: a number, with or without {@code /s}. */
  public static double rate(String text) {
    String advice = "write requests a second, such as 1000 or 10k";
    String bare = PER_SECOND.matcher(stripped(text, advice)).replaceFirst("");
    return multiplied(bare, advice).doubleValue();
  }

  /** A size such as {@code 100}, {@code 4kb} or {@code 1 GiB}. A kilobyte is 1,024 bytes. */
  public static long bytes(String text) {
    String advice = "write a size such as 100, 4kb or 1gb";
    refuseAmbiguousPoint(stripped(text, advice));
    Quantity quantity = quantity(text, advice);
    int shift =
        switch (quantity.unit()) {
          case "", "b", "byte", "bytes" -> 0;
          case "k", "kb", "kib" -> 10;
          case "m", "mb", "mib" -> 20;
          case "g", "gb", "gib" -> 30;
          case "t", "tb", "tib" -> 40;
          default -> throw new IllegalArgumentException(advice);
        };
    BigDecimal exact = quantity.number().multiply(BigDecimal.valueOf(1L << shift));
    return whole(shift == 0 ? exact : new BigDecimal(exact.toBigInteger()), 1, advice);
  }

  /** A share from 0 to 1, written {@code 0.2} or {@code 20%}. */
  public static double share(String text) {
    String advice = "write a share from 0% to 100%, such as 20% or 0.2";
    Quantity quantity = quantity(text, advice);
    double share =
        switch (quantity.unit()) {
          case "" -> quantity.number().doubleValue();
          case "%" -> quantity.number().movePointLeft(2).doubleValue();
          default -> throw new IllegalArgumentException(advice);
        };
    if (share < 0 || share > 1) {
      throw new IllegalArgumentException(advice);
    }
    return share;
  }

  /** A plain number such as {@code 0.99}. */
  public static double number(String text) {
    String advice = "write a number such as 5 or 0.99";
    Quantity quantity = quantity(text, advice);
    if (!quantity.unit().isEmpty()) {
      throw new IllegalArgumentException(advice);
    }
    return quantity.number().doubleValue();
  }

  /** Writes a share exactly, as a percentage. */
  public static String formatShare(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  /** Writes a length of time exactly, in a form that {@link #duration} reads. */
  public static String format(Duration duration) {
    long nanos = duration.toNanos();
    if (nanos != 0 && nanos % 3_600_000_000_000L == 0) {
      return duration.toHours() + "h";
    }
    if (nanos > 120_000_000_000L && nanos % 60_000_000_000L == 0) {
      return duration.toMinutes() + "m";
    }
    boolean seconds = nanos == 0 || nanos >= 1_000_000_000L;
    return BigDecimal.valueOf(nanos, seconds ? 9 : 6).stripTrailingZeros().toPlainString()
        + (seconds ? "s" : "ms");
  }

  private static void refuseAmbiguousPoint(String text) {
    if (DOT_GROUPED.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "the point could mark thousands or decimals. Write "
              + text.replace(".", "")
              + " for thousands, or fewer decimals");
    }
  }

  /** The bound on length keeps the patterns' backtracking short. */
  private static String stripped(String text, String advice) {
    String stripped = text.replace('\u00a0', ' ').strip();
    if (stripped.length() > MAX_CHARACTERS) {
      throw new IllegalArgumentException(advice);
    }
    return stripped;
  }

  private static BigDecimal multiplied(String text, String advice) {
    refuseAmbiguousPoint(stripped(text, advice));
    Quantity quantity = quantity(text, advice);
    Long multiple = MULTIPLES.get(quantity.unit());
    if (multiple == null) {
      throw new IllegalArgumentException(advice);
    }
    return quantity.number().multiply(BigDecimal.valueOf(multiple));
  }

  private static Quantity quantity(String text, String advice) {
    Matcher matcher = QUANTITY.matcher(stripped(text, advice).toLowerCase(Locale.ROOT));
    if (!matcher.matches()) {
      throw new IllegalArgumentException(advice);
    }
    String digits = matcher.group(1).replace("_", "");
    if (digits.contains(",") && !GROUPED.matcher(digits).matches()) {
      throw new IllegalArgumentException(
          "a comma may only group thousands. Write decimals with a point, and a list in [ ]");
    }
    try {
      return new Quantity(new BigDecimal(digits.replace(",", "")), matcher.group(2));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(advice, e);
    }
  }

  private static long whole(BigDecimal number, long unit, String advice) {
    if (number.signum() < 0) {
      throw new IllegalArgumentException("it cannot be negative");
    }
    BigDecimal product = number.multiply(BigDecimal.valueOf(unit));
    if (product.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new IllegalArgumentException("it is too large");
    }
    try {
      return product.longValueExact();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(advice, e);
    }
  }
}
