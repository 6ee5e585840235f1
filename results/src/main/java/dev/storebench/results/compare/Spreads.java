package dev.storebench.results.compare;

import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Spread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums up one figure over trials. */
public final class Spreads {
  private Spreads() {}

  /** With the interval of the mean, if the values allow one. */
  static Spread estimated(List<@Nullable Double> values, Figure figure) {
    Spread range = ranked(values, figure.higherIsBetter());
    List<Double> positive = positive(values);
    if (positive.size() < values.size() || values.size() < Group.FEWEST_TRIALS) {
      return range;
    }
    Estimate mean = Estimate.mean(positive);
    double margin = mean.margin(1);
    return new Spread(
        values,
        range.median(),
        range.best(),
        range.worst(),
        Math.exp(mean.log() - margin),
        Math.exp(mean.log() + margin + Match.bracket(figure)));
  }

  /** Without an interval. A null ranks worst. */
  public static Spread ranked(List<@Nullable Double> values, boolean higherIsBetter) {
    List<Double> bestFirst = numbers(values);
    bestFirst.sort(higherIsBetter ? Comparator.reverseOrder() : Comparator.naturalOrder());
    int size = values.size();
    Double median =
        size / 2 < bestFirst.size()
            ? (Double) ((bestFirst.get((size - 1) / 2) + bestFirst.get(size / 2)) / 2)
            : null;
    return new Spread(
        values,
        median,
        bestFirst.isEmpty() ? null : bestFirst.get(0),
        size == 0 || bestFirst.size() < size ? null : bestFirst.get(size - 1),
        null,
        null);
  }

  /** Those that have a logarithm. A throughput of 0 ranks with what was not met. */
  static List<Double> positive(List<@Nullable Double> values) {
    return numbers(values).stream().filter(value -> value > 0).toList();
  }

  private static List<Double> numbers(List<@Nullable Double> values) {
    List<Double> numbers = new ArrayList<>();
    for (Double value : values) {
      if (value != null) {
        numbers.add(value);
      }
    }
    return numbers;
  }
}
