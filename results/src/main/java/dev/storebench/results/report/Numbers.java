package dev.storebench.results.report;

import dev.storebench.results.model.Digits;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. Measurements get three digits. */
final class Numbers {
  private Numbers() {}

  /** A count is exact. */
  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String measured(double value) {
    return grouped(rounded(value));
  }

  /** A number that the user chose, which rounding would turn into another. */
  static String exact(double value) {
    return grouped(BigDecimal.valueOf(value).stripTrailingZeros());
  }

  static String millis(double millis) {
    return measured(millis) + " ms";
  }

  static String seconds(double seconds) {
    return measured(seconds) + " s";
  }

  static String times(double ratio) {
    return measured(ratio) + "x";
  }

  static String perSecond(double rate) {
    return measured(rate) + "/s";
  }

  /** In powers of 1,024, such as "1.5 MiB". */
  static String bytes(double bytes) {
    List<String> units = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");
    int unit = 0;
    double amount = bytes;
    while (amount >= 1024 && unit < units.size() - 1) {
      amount /= 1024;
      unit++;
    }
    return measured(amount) + " " + units.get(unit);
  }

  /** A share, which reads as 100% only when it is the whole. */
  static String percent(double share) {
    return measured(share < 1 ? Math.min(100 * share, 99.9) : 100 * share) + "%";
  }

  /** A ratio as a signed share, such as "+12.5%" for 1.125. */
  static String change(double ratio) {
    double percent = Math.rint(1000 * (ratio - 1)) / 10;
    return (percent > 0 ? "+" : "") + measured(percent) + "%";
  }

  static BigDecimal rounded(double value) {
    return Digits.three(value);
  }

  private static String grouped(BigDecimal value) {
    return String.format(Locale.ROOT, "%,." + Math.max(value.scale(), 0) + "f", value);
  }
}
