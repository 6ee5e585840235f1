package dev.storebench.results.report;

import dev.storebench.results.model.Spread;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** The wording of one figure over repeated trials. A trial without the figure is always named. */
final class Repeats {
  private static final int MOST_LISTED = 5;

  private Repeats() {}

  /**
   * The median, and beside it the interval, or else each trial's value, or else their range.
   *
   * @param unit such as " ms"
   * @param absent the words for a trial without the figure
   */
  static Cell cell(Spread spread, DoubleFunction<String> number, String unit, String absent) {
    int trials = spread.values().size();
    List<Double> present = present(spread);
    if (trials == 0) {
      return Words.NO_FIGURE;
    }
    if (present.isEmpty()) {
      return Cell.bad(absent).with(trials == 1 ? "" : "in all " + trials);
    }
    String lacking = "in " + (trials - present.size()) + " of " + trials;
    String others = (present.size() == 1 ? "; the other " : "; others ") + each(present, number);
    if (spread.median() == null) {
      return Cell.bad(absent).with(lacking + others + unit);
    }
    Cell median = Cell.plain(number.apply(spread.median()) + unit);
    if (present.size() < trials) {
      return median.badIf(true).with(absent + " " + lacking + others);
    }
    if (present.stream().map(number::apply).distinct().count() == 1) {
      return median.with(trials == 1 || spread.low() != null ? "" : "in all " + trials);
    }
    return spread.low() == null || spread.high() == null
        ? median.with(each(present, number))
        : median.with(number.apply(spread.low()) + " to " + number.apply(spread.high()));
  }

  /** For a crowded table: the median alone, unless a trial lacks the figure. */
  static Cell median(Spread spread, DoubleFunction<String> words, String absent) {
    int trials = spread.values().size();
    int lacking = trials - present(spread).size();
    String where = "in " + lacking + " of " + trials;
    if (spread.median() == null) {
      return Cell.bad(absent).with(trials == 1 ? "" : where);
    }
    Cell median = Cell.plain(words.apply(spread.median()));
    return lacking == 0 ? median : median.badIf(true).with(absent + " " + where);
  }

  static List<Double> present(Spread spread) {
    return spread.values().stream().filter(Objects::nonNull).toList();
  }

  private static String each(List<Double> values, DoubleFunction<String> number) {
    // A comma marks thousands, so it cannot also part the values.
    return values.size() <= MOST_LISTED
        ? values.stream().map(number::apply).collect(Collectors.joining(" / "))
        : "range "
            + number.apply(Collections.min(values))
            + " to "
            + number.apply(Collections.max(values));
  }
}
