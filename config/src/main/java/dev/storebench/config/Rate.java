package dev.storebench.config;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a suite's {@code rate}.
 *
 * @param amount requests a second if it is fixed, the share of capacity if it is one, and else 0
 */
public record Rate(Kind kind, double amount) implements Serializable {
  public static final Rate MAX = new Rate(Kind.MAX, 0);
  public static final Rate FIND = new Rate(Kind.FIND, 0);

  /** The most requests a second that can be asked for. */
  public static final double HIGHEST = 100e6;

  /** From light load to heavy. */
  public static final Comparator<Rate> ORDER =
      Comparator.comparing(Rate::kind).thenComparingDouble(Rate::amount);

  /** How the pace is set. */
  public enum Kind {
    FIXED,
    /** A share of each store's own capacity. */
    SHARE,
    /** Each store's capacity. */
    FIND,
    /** A closed loop. */
    MAX
  }

  public static Rate fixed(double perSecond) {
    return new Rate(Kind.FIXED, perSecond);
  }

  /** Reads one rate or a list, for a measured phase of this length. */
  public static List<Rate> readAll(Value list, Duration measured) {
    Set<Rate> rates = new LinkedHashSet<>();
    for (Value item : list.items()) {
      Rate rate = read(item);
      if (rate.kind == Kind.FIXED && rate.amount * measured.toNanos() < 1e9) {
        throw item.invalid(
            "not one request would be due in "
                + Units.format(measured)
                + ". Raise rate or duration");
      }
      if (!rates.add(rate)) {
        throw item.invalid("that rate is already in the list. To repeat a rate, raise \"trials\"");
      }
    }
    if (rates.isEmpty()) {
      throw list.error("the list of rates is empty. Add one, such as 1000 or max.");
    }
    return List.copyOf(rates);
  }

  /** Reads what {@link #toTree} wrote, or a user. */
  public static Rate read(Value item) {
    String word = Names.normal(item.text());
    if (word.equals("max") || word.equals("find")) {
      return word.equals("max") ? MAX : FIND;
    }
    if (word.endsWith("%")) {
      double percent = item.parse(text -> Units.number(text.replaceFirst("%\\s*$", "")));
      if (percent < 1 || percent > 1000) {
        throw item.invalid("write a share of capacity from 1% to 1000%");
      }
      return new Rate(Kind.SHARE, BigDecimal.valueOf(percent).movePointLeft(2).doubleValue());
    }
    double rate = item.parse(Units::rate);
    if (rate <= 0 || rate > HIGHEST) {
      throw item.invalid("write more than 0 and at most 100 million a second, or max");
    }
    return fixed(rate);
  }

  /** Null unless the rate is fixed. */
  public @Nullable Double perSecond() {
    return kind == Kind.FIXED ? amount : null;
  }

  /** Whether the requests a second follow from the store's capacity. */
  public boolean needsCapacity() {
    return kind == Kind.FIND || kind == Kind.SHARE;
  }

  /** As a suite writes it. */
  public Object toTree() {
    return switch (kind) {
      case MAX, FIND -> Names.of(kind);
      case SHARE -> Units.formatShare(amount);
      case FIXED -> {
        BigDecimal exact = BigDecimal.valueOf(amount).stripTrailingZeros();
        if (exact.scale() <= 0) {
          yield exact.toBigInteger();
        }
        // Three decimals would be refused on reading, since the point could mark thousands.
        yield exact.toPlainString() + (exact.scale() == 3 ? "0" : "");
      }
    };
  }

  /** As it stands after "at" in a sentence. */
  public String label() {
    return switch (kind) {
      case MAX -> "max rate";
      case FIND -> "capacity";
      case SHARE -> Units.formatShare(amount) + " of capacity";
      case FIXED -> {
        BigDecimal exact = BigDecimal.valueOf(amount).stripTrailingZeros();
        yield String.format(Locale.ROOT, "%,." + Math.max(exact.scale(), 0) + "f/s", exact);
      }
    };
  }
}
