package dev.storebench.workloads.parameters;

import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SplitMix;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;

/** The kinds that make numbers. */
final class Numbers {
  private static final Map<String, Type> WHOLE_NUMBER = Map.of(Kind.WHOLE, Type.INTEGER);
  private static final long LARGEST = 1_000_000_000_000_000_000L;

  private Numbers() {}

  /** The two ends of {@code [least, greatest]}. */
  static List<Value> ends(Value range, String example) {
    if (range.items().size() != 2) {
      throw range.error(
          "%s takes the least and the greatest value, with no comma within either. Write, say, %s: %s"
              .formatted(range.key(), range.key(), example));
    }
    return range.items();
  }

  static void requireOrder(long least, long greatest, Value range) {
    if (least > greatest) {
      throw range.error("the first of " + range.key() + " is above the second. Swap them.");
    }
  }

  /** A number below {@code count}, or below a share of the records where that is 0. */
  record Key(Pick pick, long count, double share) implements Kind {
    static Key read(Declaration declared) {
      Pick pick = Pick.read(declared.section().with("distribution", declared.head()));
      Value count = declared.section().get("count").orElse(null);
      if (count == null) {
        return new Key(pick, 0, 1);
      }
      if (!count.text().strip().endsWith("%")) {
        return new Key(pick, count.count(1, LARGEST), 0);
      }
      double percent = count.parse(text -> Units.number(text.replace("%", "")));
      if (percent <= 0 || percent > 1e6) {
        throw count.invalid("a share of the records must be above 0% and at most 1000000%");
      }
      return new Key(pick, 0, BigDecimal.valueOf(percent).movePointLeft(2).doubleValue());
    }

    long count(long records) {
      if (count > 0) {
        return count;
      }
      // In doubles, 29% of 100 is 28.
      BigDecimal exact = BigDecimal.valueOf(share).multiply(BigDecimal.valueOf(records));
      return Math.max(1, exact.min(BigDecimal.valueOf(LARGEST)).longValue());
    }

    @Override
    public Map<String, Type> parts() {
      return WHOLE_NUMBER;
    }

    @Override
    public boolean followsNumber() {
      return pick.followsNumber();
    }

    @Override
    public Generator generator(Setting setting) {
      LongBinaryOperator among = pick.among(count(setting.records()));
      return (bits, request) -> among.applyAsLong(bits, request.number());
    }
  }

  /** The request's number, counted from {@code first}. */
  record Sequence(long first) implements Kind {
    static Sequence read(Declaration declared) {
      Value first = declared.head();
      return new Sequence(first.textOrEmpty().isEmpty() ? 0 : first.count(0, LARGEST));
    }

    @Override
    public Map<String, Type> parts() {
      return WHOLE_NUMBER;
    }

    @Override
    public boolean isUnique() {
      return true;
    }

    @Override
    public boolean followsNumber() {
      return true;
    }

    @Override
    public Generator generator(Setting setting) {
      return (bits, request) -> first + request.number();
    }
  }

  /** A whole number between two, both included. */
  record Whole(long least, long greatest, Pick pick) implements Kind {
    static Whole read(Declaration declared) {
      List<Value> ends = ends(declared.head(), "[1, 10000]");
      long least = signed(ends.get(0));
      long greatest = signed(ends.get(1));
      requireOrder(least, greatest, declared.head());
      if (greatest - least + 1 <= 0) {
        throw declared.head().error("the range holds more than 2^63 - 1 numbers. Narrow it.");
      }
      return new Whole(least, greatest, Pick.read(declared.section()));
    }

    static long signed(Value value) {
      return value.parse(
          text -> text.startsWith("-") ? -Units.count(text.substring(1)) : Units.count(text));
    }

    @Override
    public Map<String, Type> parts() {
      return WHOLE_NUMBER;
    }

    @Override
    public boolean followsNumber() {
      return pick.followsNumber();
    }

    @Override
    public Generator generator(Setting setting) {
      LongBinaryOperator among = pick.among(greatest - least + 1);
      return (bits, request) -> least + among.applyAsLong(bits, request.number());
    }
  }

  /** A number with a fixed count of decimals. Its ends are counted in the last of them. */
  record Decimal(long least, long greatest, int places) implements Kind {
    /** A double tells all numbers of so many digits apart. */
    private static final int DIGITS = 15;

    static Decimal read(Declaration declared) {
      int places = declared.section().get("places").map(v -> (int) v.count(0, DIGITS)).orElse(2);
      List<Value> ends = ends(declared.head(), "[0, 99.99]");
      long least = scaled(ends.get(0), places);
      long greatest = scaled(ends.get(1), places);
      requireOrder(least, greatest, declared.head());
      return new Decimal(least, greatest, places);
    }

    private static long scaled(Value end, int places) {
      BigDecimal number = BigDecimal.valueOf(end.parse(Units::number)).stripTrailingZeros();
      if (number.scale() > places) {
        throw end.invalid(
            "it has more than " + places + " decimals. Set places: " + number.scale());
      }
      BigDecimal scaled = number.movePointRight(places);
      if (scaled.precision() > DIGITS) {
        throw end.invalid("with its " + places + " decimals it passes " + DIGITS + " digits");
      }
      return scaled.longValueExact();
    }

    @Override
    public Map<String, Type> parts() {
      return Map.of(WHOLE, Type.DECIMAL);
    }

    @Override
    public Generator generator(Setting setting) {
      double scale = Math.pow(10, places);
      return (bits, request) -> (least + SplitMix.below(bits, greatest - least + 1)) / scale;
    }
  }
}
