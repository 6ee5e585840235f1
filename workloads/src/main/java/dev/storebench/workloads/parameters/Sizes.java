package dev.storebench.workloads.parameters;

import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.DistributionReader;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.util.List;
import java.util.function.ToIntFunction;

/** Reads the length of a text or a list. */
final class Sizes {
  private Sizes() {}

  /** A number, {@code [least, greatest]} or a distribution. */
  static SizeDistribution read(Value value, ToIntFunction<Value> length) {
    if (value.isText() || value.isBlock()) {
      return DistributionReader.size(value, length);
    }
    List<Value> ends = Numbers.ends(value, "[1, 5]");
    int least = length.applyAsInt(ends.get(0));
    int greatest = length.applyAsInt(ends.get(1));
    DistributionReader.requireOrder(least, greatest, value);
    return new SizeDistribution.Uniform(least, greatest);
  }
}
