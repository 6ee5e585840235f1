package dev.storebench.results.model;

import java.math.BigDecimal;
import java.math.MathContext;

/** How far a measurement is rounded for people. */
public final class Digits {
  private static final MathContext THREE = new MathContext(3);

  private Digits() {}

  /** Three significant digits, without trailing zeros. */
  public static BigDecimal three(double value) {
    return BigDecimal.valueOf(value).round(THREE).stripTrailingZeros();
  }
}
