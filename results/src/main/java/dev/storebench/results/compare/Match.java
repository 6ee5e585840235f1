package dev.storebench.results.compare;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Contrast.Verdict;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import java.util.List;
import java.util.Objects;

/**
 * One figure of two groups.
 *
 * @param pairs how many pairs are compared on this figure in all
 */
record Match(Figure figure, Group a, Group b, int pairs) {
  private static final double EQUIVALENT = Math.log(1.05);

  /** Gives about 0.8 in practice, since the noise is itself estimated from few trials. */
  private static final double POWER = 0.85;

  /** The figures by which two stores at this rate can fairly be told apart. */
  static List<Figure> figures(Rate asked) {
    return switch (asked.kind()) {
      case FIXED, MAX -> List.of(Figure.P99, Figure.P50, Figure.THROUGHPUT);
      // The throughput only restates the capacity, and hides how uncertain that is.
      case SHARE -> List.of(Figure.P99, Figure.P50);
      // At capacity, every store's p99 is just within the SLO.
      case FIND -> List.of(Figure.CAPACITY);
    };
  }

  /** How far above its value the figure may truly lie, on the log scale. */
  static double bracket(Figure figure) {
    return figure == Figure.CAPACITY ? Math.log(CapacitySearch.BRACKET) : 0;
  }

  Contrast contrast() {
    if (!Objects.equals(a.capacitySloMs(), b.capacitySloMs())) {
      return undecided("The capacities were found under different SLOs.");
    }
    int fewest = Math.min(a.values(figure).size(), b.values(figure).size());
    boolean unmet = unmet(a) + unmet(b) > 0;
    if (fewest < Group.FEWEST_TRIALS) {
      return new Contrast(
          unmet || fewest == 0 ? null : (Double) Math.exp(ratio().log()),
          null,
          null,
          Verdict.INCONCLUSIVE,
          "A verdict needs three sound trials of each.");
    }
    if (unmet) {
      return withUnmet();
    }
    double log = ratio().log();
    double margin = margin();
    Verdict verdict = verdict(log - margin, log + margin);
    // A lower bound understates a capacity, and flatters the latency at a share of it.
    Verdict sure = figure == Figure.CAPACITY ? Verdict.BETTER : Verdict.WORSE;
    Verdict sureOfB = figure == Figure.CAPACITY ? Verdict.WORSE : Verdict.BETTER;
    if ((a.capacityAtLeast() && verdict != sure) || (b.capacityAtLeast() && verdict != sureOfB)) {
      return undecided("The harness gave out first, so a capacity is only a lower bound.");
    }
    return new Contrast(
        Math.exp(log), Math.exp(log - margin), Math.exp(log + margin), verdict, null);
  }

  /**
   * The least true worsening of a, on the log scale, that four times in five would show beyond both
   * the noise and the tolerance. The contrast must have an interval.
   */
  double visible(double toleranceLog) {
    return Math.max(margin(), toleranceLog) + ratio().quantile(POWER);
  }

  int unmet(Group group) {
    return group.values(figure).size() - Spreads.positive(group.values(figure)).size();
  }

  private static Contrast undecided(String reason) {
    return new Contrast(null, null, null, Verdict.INCONCLUSIVE, reason);
  }

  private Contrast withUnmet() {
    int ofA = a.values(figure).size();
    int ofB = b.values(figure).size();
    Verdict verdict = Verdict.INCONCLUSIVE;
    if (unmet(a) == ofA && unmet(b) == 0) {
      verdict = Verdict.WORSE;
    } else if (unmet(b) == ofB && unmet(a) == 0) {
      verdict = Verdict.BETTER;
    }
    String reason =
        "It was not met in %s of %s trials, against %s of %s."
            .formatted(unmet(a), ofA, unmet(b), ofB);
    return new Contrast(null, null, null, verdict, reason);
  }

  private Verdict verdict(double lowLog, double highLog) {
    if (lowLog >= -EQUIVALENT && highLog <= EQUIVALENT) {
      return Verdict.EQUIVALENT;
    }
    if (lowLog <= 0 && highLog >= 0) {
      return Verdict.INCONCLUSIVE;
    }
    return (lowLog > 0) == figure.higherIsBetter() ? Verdict.BETTER : Verdict.WORSE;
  }

  private double margin() {
    return ratio().margin(pairs) + bracket(figure);
  }

  private Estimate ratio() {
    return Estimate.mean(Spreads.positive(a.values(figure)))
        .over(Estimate.mean(Spreads.positive(b.values(figure))));
  }
}
