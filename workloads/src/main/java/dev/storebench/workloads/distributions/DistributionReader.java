package dev.storebench.workloads.distributions;

import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Reads distributions of keys and of sizes from a workload's YAML. */
public final class DistributionReader {
  /** What {@link #keys} reads of a block. */
  public static final List<String> KEY_SETTINGS =
      List.of("distribution", "exponent", "hot-keys", "hot-requests");

  /** YCSB's default. */
  public static final double EXPONENTIAL_HOT_KEYS = 0.8571428571;

  private static final List<String> SIZE_SETTINGS =
      List.of("distribution", "min", "max", "exponent", "shape", "scale", "weights");
  private static final int MOST_EXPONENT = 1000;
  private static final int MOST_SHAPE = 10;
  private static final double LEAST_SCALE = 1e-3;
  private static final double MOST_SCALE = 1e9;

  private enum KeyKind {
    UNIFORM,
    ZIPF,
    YCSB_ZIPFIAN,
    LATEST,
    HOTSPOT,
    EXPONENTIAL,
    SEQUENTIAL
  }

  private enum SizeKind {
    UNIFORM,
    ZIPF,
    YCSB_ZIPFIAN,
    PARETO,
    HISTOGRAM
  }

  private DistributionReader() {}

  /** The distribution in a block that may have other keys too. Uniform if it names none. */
  public static KeyDistribution keys(Section section) {
    KeyDistribution distribution =
        switch (section
            .get("distribution")
            .map(v -> v.choice(KeyKind.class))
            .orElse(KeyKind.UNIFORM)) {
          case UNIFORM -> new KeyDistribution.Uniform();
          case ZIPF -> new KeyDistribution.Zipf(exponent(section));
          case YCSB_ZIPFIAN -> new KeyDistribution.YcsbZipfian();
          case LATEST -> new KeyDistribution.Latest();
          case SEQUENTIAL -> new KeyDistribution.Sequential();
          case HOTSPOT ->
              new KeyDistribution.Hotspot(
                  share(section, "hot-keys", 0.2), share(section, "hot-requests", 0.8));
          case EXPONENTIAL -> exponential(section);
        };
    refuseOthers(section, KEY_SETTINGS, distribution.parameters().keySet(), distribution.label());
    return distribution;
  }

  /**
   * A single size, or a block that names a distribution.
   *
   * @param length reads one size, and holds it to its limits
   */
  public static SizeDistribution size(Value value, ToIntFunction<Value> length) {
    if (!value.isBlock()) {
      return new SizeDistribution.Constant(length.applyAsInt(value));
    }
    Section section = value.section(SIZE_SETTINGS);
    Value name = section.require("distribution", "uniform");
    SizeKind kind = name.choice(SizeKind.class);
    Set<String> taken =
        switch (kind) {
          case UNIFORM, YCSB_ZIPFIAN -> Set.of("min", "max");
          case ZIPF -> Set.of("min", "max", "exponent");
          case PARETO -> Set.of("min", "max", "shape", "scale");
          case HISTOGRAM -> Set.of("weights");
        };
    refuseOthers(section, SIZE_SETTINGS, taken, name.written());
    if (kind == SizeKind.HISTOGRAM) {
      Value weights = section.require("weights", "{100: 9, 1000: 1}");
      return new SizeDistribution.Histogram(
          WeightReader.weights(weights, "a length", length::applyAsInt));
    }
    int min = section.get("min").map(length::applyAsInt).orElse(1);
    int max = length.applyAsInt(section.require("max", "1000"));
    requireOrder(min, max, value);
    return switch (kind) {
      case ZIPF -> new SizeDistribution.Zipf(min, max, exponent(section));
      case YCSB_ZIPFIAN -> new SizeDistribution.YcsbZipfian(min, max);
      case PARETO -> pareto(section, min, max);
      default -> new SizeDistribution.Uniform(min, max);
    };
  }

  /** A share that leaves something on both sides. */
  public static double properShare(Value value, double share) {
    if (share <= 0 || share >= 1) {
      throw value.invalid("it must be above 0% and below 100%");
    }
    return share;
  }

  /** Refuses a range of lengths that is upside down. */
  public static void requireOrder(int min, int max, Value where) {
    if (min > max) {
      throw where.error(
          "the least length, " + min + ", is above the greatest, " + max + ". Change one of them.");
    }
  }

  private static KeyDistribution exponential(Section section) {
    double hotKeys = share(section, "hot-keys", EXPONENTIAL_HOT_KEYS);
    if (hotKeys == 0) {
      throw section.require("hot-keys", "20%").invalid("it must be above 0%");
    }
    return new KeyDistribution.Exponential(
        hotKeys,
        section.get("hot-requests").map(v -> properShare(v, v.parse(Units::share))).orElse(0.95));
  }

  private static SizeDistribution pareto(Section section, int min, int max) {
    return new SizeDistribution.Pareto(
        min,
        max,
        within(section.require("shape", "0.25"), -MOST_SHAPE, MOST_SHAPE),
        within(section.require("scale", "25"), LEAST_SCALE, MOST_SCALE));
  }

  private static double exponent(Section section) {
    return section.get("exponent").map(v -> within(v, 0, MOST_EXPONENT)).orElse(0.99);
  }

  private static double within(Value value, double least, double most) {
    double number = value.parse(Units::number);
    if (number < least || number > most) {
      throw value.invalid("it must be from " + plain(least) + " to " + plain(most));
    }
    return number;
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private static double share(Section section, String key, double otherwise) {
    return section.get(key).map(v -> v.parse(Units::share)).orElse(otherwise);
  }

  private static void refuseOthers(
      Section section, List<String> settings, Set<String> taken, String distribution) {
    for (String key : settings) {
      Optional<Value> value = section.get(key);
      if (value.isPresent() && !key.equals("distribution") && !taken.contains(key)) {
        throw value
            .get()
            .error(
                "the distribution %s has no \"%s\". Remove it, or name another distribution."
                    .formatted(distribution, key));
      }
    }
  }
}
