package dev.storebench.results.analysis;

import dev.storebench.results.model.Digits;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers as they stand in messages, the same in every locale. */
final class Words {
  private Words() {}

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String percent(double share) {
    return beside(share * 100, 100) + "%";
  }

  static String time(double nanos) {
    return nanos < 1e9 ? number(nanos / 1e6) + " ms" : number(nanos / 1e9) + " s";
  }

  /** In powers of 1,024, as a suite's sizes and the reports' tables are. */
  static String bytes(double bytes) {
    List<String> units = List.of("bytes", "KiB", "MiB", "GiB", "TiB");
    int power = 0;
    while (power < units.size() - 1 && bytes >= Math.pow(1024, power + 1)) {
      power++;
    }
    return number(bytes / Math.pow(1024, power)) + " " + units.get(power);
  }

  /** Such as "a, b and c". */
  static String listed(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** Three significant digits, and every digit before the point. */
  static String number(double value) {
    return Math.abs(value) >= 100 ? count(Math.round(value)) : Digits.three(value).toPlainString();
  }

  /** A number with enough digits to tell it from a limit that it does not equal. */
  static String beside(double value, double limit) {
    return number(value).equals(number(limit)) && value != limit
        ? BigDecimal.valueOf(value).round(new MathContext(7)).stripTrailingZeros().toPlainString()
        : number(value);
  }
}
