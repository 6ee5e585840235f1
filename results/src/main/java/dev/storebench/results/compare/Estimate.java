package dev.storebench.results.compare;

import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A quantity on the log scale, with the uncertainty that its trials leave.
 *
 * @param error the standard error
 * @param freedom its degrees of freedom
 */
record Estimate(double log, double error, double freedom) {
  /** The geometric mean of positive values. With one value, only {@code log} has a meaning. */
  static Estimate mean(List<Double> values) {
    SummaryStatistics logs = new SummaryStatistics();
    values.forEach(value -> logs.addValue(Math.log(value)));
    return new Estimate(
        logs.getMean(), Math.sqrt(logs.getVariance() / values.size()), values.size() - 1);
  }

  /** The ratio of this to an independent estimate, by Welch and Satterthwaite. */
  Estimate over(Estimate other) {
    double own = error * error;
    double others = other.error * other.error;
    double weight = own + others == 0 ? 0.5 : own / (own + others);
    return new Estimate(
        log - other.log,
        Math.sqrt(own + others),
        1 / (weight * weight / freedom + (1 - weight) * (1 - weight) / other.freedom));
  }

  /** Half the width of an interval, where so many of them must all hold 95 times in 100. */
  double margin(int intervals) {
    return quantile(1 - 0.025 / intervals);
  }

  /** The deviation that the estimate stays below with this probability. */
  double quantile(double probability) {
    return error * new TDistribution(null, freedom).inverseCumulativeProbability(probability);
  }
}
