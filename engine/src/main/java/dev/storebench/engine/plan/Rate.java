package dev.storebench.engine.plan;

import dev.storebench.config.Names;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a suite's {@code rate}.
 *
 * @param perSecond null in a closed loop
 */
record Rate(@Nullable Double perSecond) {
  static final Rate MAX = new Rate(null);

  private static final double HIGHEST = 100e6;

  /** Reads one rate or a list, for a measured phase of this length. */
  static List<Rate> readAll(Value list, Duration measured) {
    Set<Rate> rates = new LinkedHashSet<>();
    for (Value item : list.items()) {
      if (!rates.add(read(item, measured))) {
        throw item.invalid("that rate is already in the list. To repeat a rate, raise \"trials\"");
      }
    }
    if (rates.isEmpty()) {
      throw list.error("the list of rates is empty. Add one, such as 1000 or max.");
    }
    return List.copyOf(rates);
  }

  /** As a suite writes it. */
  Object toTree() {
    if (perSecond == null) {
      return "max";
    }
    BigDecimal exact = BigDecimal.valueOf(perSecond).stripTrailingZeros();
    if (exact.scale() <= 0) {
      return exact.longValueExact();
    }
    // Three decimals would be refused on reading, since the point could mark thousands.
    return exact.toPlainString() + (exact.scale() == 3 ? "0" : "");
  }

  private static Rate read(Value item, Duration measured) {
    String word = Names.normal(item.text());
    if (word.equals("max")) {
      return MAX;
    }
    if (word.equals("find") || word.endsWith("%")) {
      throw item.invalid(
          "finding a store's capacity is not supported. Write requests a second, a list of them,"
              + " or max");
    }
    double rate = item.parse(Units::rate);
    if (rate <= 0 || rate > HIGHEST) {
      throw item.invalid("write more than 0 and at most 100 million a second, or max");
    }
    if (rate * measured.toNanos() < 1e9) {
      throw item.invalid(
          "not one request would be due in " + Units.format(measured) + ". Raise rate or duration");
    }
    return new Rate(rate);
  }
}
