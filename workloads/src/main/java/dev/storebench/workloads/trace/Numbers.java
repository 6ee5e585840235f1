package dev.storebench.workloads.trace;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one column's numbers, with whichever marks a spreadsheet gave them. */
final class Numbers {
  private static final Pattern SPACING = Pattern.compile("(?<=\\d)[\\h'’_](?=\\d{3})|^'");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d[\\d.,]{0,40}|[.,]\\d{1,40})([eE][-+]?\\d{1,2})?");
  private static final Pattern GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}([.,])\\d{3}(\\1\\d{3})*((?!\\1)[.,]\\d+)?");

  private Numbers() {}

  /**
   * The number that a cell holds, if it holds one.
   *
   * @param groups says of a number such as 1,024 whether its one mark groups thousands
   */
  static Optional<BigDecimal> read(String cell, Predicate<String> groups) {
    String text = SPACING.matcher(cell).replaceAll("");
    if (!NUMBER.matcher(text).matches()) {
      return Optional.empty();
    }
    Matcher grouped = GROUPED.matcher(text);
    if (grouped.matches()
        && (grouped.group(2) != null || grouped.group(3) != null || groups.test(text))) {
      text = text.replace(grouped.group(1), "");
    }
    try {
      return Optional.of(new BigDecimal(text.replace(',', '.')));
    } catch (NumberFormatException severalMarks) {
      return Optional.empty();
    }
  }

  /** The value of up to 18 digits and nothing else, or -1. It allocates nothing. */
  static long digits(char[] text, int from, int to) {
    if (from == to || to - from > 18) {
      return -1;
    }
    long value = 0;
    for (int at = from; at < to; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = 10 * value + digit;
    }
    return value;
  }
}
