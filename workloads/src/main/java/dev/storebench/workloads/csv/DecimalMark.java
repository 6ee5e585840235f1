package dev.storebench.workloads.csv;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What parts a number from its decimals. The other mark, a space or an apostrophe may group. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private static final int MAX_CHARACTERS = 100;

  private final char mark;
  private final Pattern number;

  DecimalMark(char mark, char other) {
    this.mark = mark;
    number =
        Pattern.compile(
            ("[-+\\u2212]?(?=[%1$s]?\\d)"
                    + "(?:\\d*|[1-9]\\d{0,2}(?:(?<group>[%2$s\\h'\\u2019])(?:\\d{2,3}\\k<group>)*\\d{3}))"
                    + "(?:[%1$s]\\d*)?(?:[eE][-+]?\\d{1,3})?")
                .formatted(mark, other));
  }

  /** Null if the text is no number with this mark. */
  public @Nullable BigDecimal read(String text) {
    Matcher parts = number.matcher(text);
    if (text.length() > MAX_CHARACTERS || !parts.matches()) {
      return null;
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == mark) {
        plain.append('.');
      } else if (c == '\u2212') {
        plain.append('-');
      } else if (Character.isLetterOrDigit(c) || c == '-') {
        plain.append(c);
      }
    }
    return new BigDecimal(plain.toString());
  }

  public @Nullable Double decimal(String text) {
    BigDecimal exact = read(text);
    return exact == null || Double.isInfinite(exact.doubleValue()) ? null : exact.doubleValue();
  }

  /** Null also for 1.23457E+15, which is what a spreadsheet leaves of a long id. */
  public @Nullable Long whole(String text) {
    BigDecimal exact = read(text);
    if (exact == null || exact.scale() < 0) {
      return null;
    }
    try {
      return exact.longValueExact();
    } catch (ArithmeticException e) {
      return null;
    }
  }
}
