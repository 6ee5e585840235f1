package dev.storebench.workloads.statements;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Values as they are compared between stores. Redis has only text, and SQLite no times, so a number
 * equals its digits, a time its milliseconds since 1970, and true equals 1.
 */
public final class Cells {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,37})(\\.\\d{1,38}([eE][-+]?\\d{1,3})?)?");

  /** Sums of fractions differ in their last digits with the order of adding. */
  private static final MathContext FRACTION = new MathContext(12);

  private Cells() {}

  /** The same text for values that are equal. */
  public static String text(@Nullable Object value) {
    if (value instanceof Collection<?> list) {
      return list.stream().map(Cells::text).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + text(entry.getValue()))
          .sorted()
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    BigDecimal number = number(value);
    if (number == null) {
      return value == null ? "null" : '"' + value.toString().replace("\"", "\"\"") + '"';
    }
    BigDecimal plain = number.stripTrailingZeros();
    return (plain.scale() > 0 ? plain.round(FRACTION).stripTrailingZeros() : plain).toPlainString();
  }

  /** Null comes first, then numbers by size, then the rest by its text. */
  static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    BigDecimal first = number(left);
    BigDecimal second = number(right);
    if (first != null && second != null) {
      return first.compareTo(second);
    }
    return first == null && second == null
        ? left.toString().compareTo(right.toString())
        : Boolean.compare(first == null, second == null);
  }

  /** Null for what is no number. */
  static @Nullable BigDecimal number(@Nullable Object value) {
    if (value instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    if (value instanceof Instant time) {
      return BigDecimal.valueOf(time.toEpochMilli());
    }
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (value instanceof BigDecimal exact) {
      return exact;
    }
    return (value instanceof Number || value instanceof String)
            && NUMBER.matcher(value.toString()).matches()
        ? new BigDecimal(value.toString())
        : null;
  }
}
