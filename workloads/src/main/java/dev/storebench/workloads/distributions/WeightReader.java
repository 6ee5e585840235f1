package dev.storebench.workloads.distributions;

import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Reads weights: numbers from 0 up whose sum is free, or percentages. */
public final class WeightReader {
  private static final double MOST = 1e18;

  private WeightReader() {}

  /** A number from 0 up. A percent sign divides it by 100. */
  public static double weight(Value value) {
    double weight =
        value.parse(text -> text.contains("%") ? Units.share(text) : Units.number(text));
    if (weight < 0 || weight > MOST) {
      throw value.invalid("a weight must be from 0 to 1e18");
    }
    return weight;
  }

  /**
   * The positive weights of a block, in the order written. There is at least one.
   *
   * @param noun what the block's keys are, for errors, such as "a length"
   * @param alternative reads one of those keys
   */
  public static <T> Map<T, Double> weights(
      Value block, String noun, Function<Value, T> alternative) {
    Map<T, Double> weights = new LinkedHashMap<>();
    for (Value entry : block.entries()) {
      T key = alternative.apply(Value.text(noun, entry.place(), entry.key()));
      if (weights.put(key, weight(entry)) != null) {
        throw entry.error("\"" + entry.key() + "\" has two weights. Keep one of them.");
      }
    }
    requireAWeight(weights, block);
    long notations =
        block.entries().stream()
            .filter(entry -> weight(entry) > 0)
            .map(entry -> entry.text().contains("%"))
            .distinct()
            .count();
    if (notations > 1) {
      throw block.error("only some weights have a % sign. Write it on all or on none.");
    }
    weights.values().removeIf(weight -> weight == 0);
    return weights;
  }

  /** Refuses weights that are all 0. */
  public static void requireAWeight(Map<?, Double> weights, Value where) {
    if (weights.values().stream().noneMatch(weight -> weight > 0)) {
      throw where.error("no weight is above 0. Raise at least one.");
    }
  }
}
