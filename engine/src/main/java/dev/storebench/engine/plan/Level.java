package dev.storebench.engine.plan;

import dev.storebench.config.Rate;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.math.BigDecimal;

/**
 * One height of a {@link Shape}.
 *
 * @param amount a share of the suite's {@code rate}, or else requests a second
 */
record Level(double amount, boolean share) {
  private static final double MOST_PERCENT = 100_000;

  static Level percent(double percent) {
    return new Level(BigDecimal.valueOf(percent).movePointLeft(2).doubleValue(), true);
  }

  static Level read(Value value) {
    String text = value.text().strip();
    if (text.endsWith("%")) {
      double percent = value.parse(all -> Units.number(text.substring(0, text.length() - 1)));
      if (percent < 0 || percent > MOST_PERCENT) {
        throw value.invalid("write a share of the rate from 0% to 100000%");
      }
      return percent(percent);
    }
    double rate = value.parse(Level::perSecond);
    if (rate < 0 || rate > Rate.HIGHEST) {
      throw value.invalid("write from 0 to 100 million a second");
    }
    if (rate != Math.rint(rate) && Character.isDigit(text.charAt(text.length() - 1))) {
      throw value.invalid(
          "it could be a share or a rate. Write %s or %s/s"
              .formatted(Units.formatShare(rate), text));
    }
    return new Level(rate, false);
  }

  private static double perSecond(String text) {
    if (text.matches("(?is)\\D*|.*[x×]\\s*")) {
      throw new IllegalArgumentException(
          "write a share of the rate such as 50%, or requests a second such as 2000");
    }
    return Units.rate(text);
  }

  /** Requests a second, at this {@code rate}. */
  double at(double rate) {
    return share ? amount * rate : amount;
  }

  Object toTree() {
    if (share) {
      return Units.formatShare(amount);
    }
    Object number = Rate.fixed(amount).toTree();
    return number instanceof String fraction ? fraction + "/s" : number;
  }

  String label() {
    return share ? Units.formatShare(amount) : Rate.fixed(amount).label();
  }
}
