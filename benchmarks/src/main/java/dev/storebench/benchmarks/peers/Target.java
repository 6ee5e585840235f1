package dev.storebench.benchmarks.peers;

import java.util.function.BiPredicate;

/**
 * What a line must show.
 *
 * @param holds of the median of our figure, and the median of its ratios to the peer's
 */
record Target(String text, BiPredicate<Double, Double> holds) {
  /** A line that only informs. */
  static final Target NONE = new Target("", (ours, ratio) -> true);

  /** The smallest object has 16 bytes, so this allows one in 160 requests. */
  static final Target NO_BYTES = new Target("0 (under 0.1)", (ours, ratio) -> ours < 0.1);

  static Target atLeast(double least) {
    return new Target("at least " + least, (ours, ratio) -> ratio >= least);
  }

  static Target atMost(double most) {
    return new Target("at most " + most, (ours, ratio) -> ratio <= most);
  }
}
