package dev.storebench.workloads.trace;

import dev.storebench.workloads.csv.DecimalMark;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one column's numbers, which all have the same decimal mark. */
final class Numbers {
  private final Function<String, Optional<DecimalMark>> guess;
  private @Nullable DecimalMark mark;

  /** The guess is asked about a number such as 1,024 if no row above has shown the mark. */
  Numbers(Function<String, Optional<DecimalMark>> guess) {
    this.guess = guess;
  }

  boolean hasDecimalPoint() {
    return mark == DecimalMark.POINT;
  }

  /** The number that a cell holds, if it holds one. Doubt is an IllegalArgumentException. */
  Optional<BigDecimal> read(String cell) {
    String text = (cell.startsWith("'") ? cell.substring(1) : cell).replace('_', ' ');
    BigDecimal byPoint = DecimalMark.POINT.read(text);
    BigDecimal byComma = DecimalMark.COMMA.read(text);
    if (byPoint == null ? byComma == null : byComma != null && byPoint.compareTo(byComma) == 0) {
      return Optional.ofNullable(byPoint);
    }
    if (mark == null && (byPoint == null || byComma == null)) {
      mark = byPoint == null ? DecimalMark.COMMA : DecimalMark.POINT;
    } else if (mark == null) {
      mark = guess.apply(text).orElseThrow(Numbers::doubt);
    }
    BigDecimal number = hasDecimalPoint() ? byPoint : byComma;
    if (number == null) {
      throw new IllegalArgumentException(
          "the rows above were read with a decimal %s. Use one decimal mark, and none for thousands"
              .formatted(hasDecimalPoint() ? "point" : "comma"));
    }
    return Optional.of(number);
  }

  private static IllegalArgumentException doubt() {
    return new IllegalArgumentException(
        "its mark could be for thousands or for decimals. Leave out marks for thousands, or"
            + " write a fourth decimal in this row");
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
