package dev.storebench.workloads.distributions;

/** The generalised Pareto distribution, given that a draw is below a count, rounded down. */
final class CutPareto {
  private static final int TERMS_SUMMED = 1000;

  private final long count;
  private final double shape;
  private final double scale;
  private final double shareBelowCount;

  CutPareto(long count, double shape, double scale) {
    this.count = count;
    this.shape = shape;
    this.scale = scale;
    shareBelowCount = -Math.expm1(logTail((double) count));
  }

  /** From 0 up to but excluding the count. */
  long draw(long bits) {
    double logTail = Math.log1p(-SplitMix.fraction(bits) * shareBelowCount);
    double x = shape == 0 ? -scale * logTail : scale * Math.expm1(-shape * logTail) / shape;
    return Math.min(count - 1, (long) x);
  }

  /** The sum of the chances to reach each whole number; the far ones as an integral. */
  double mean() {
    long summed = Math.min(count - 1, TERMS_SUMMED);
    double sum = area(summed + 0.5, count - 0.5);
    for (int k = 1; k <= summed; k++) {
      sum += Math.exp(logTail(k));
    }
    return (sum - (count - 1) * (1 - shareBelowCount)) / shareBelowCount;
  }

  /** The logarithm of the chance of x or more, before the cut. */
  private double logTail(double x) {
    return shape == 0 ? -x / scale : -Math.log1p(Math.max(-1, shape * x / scale)) / shape;
  }

  /** The integral of that chance. */
  private double area(double from, double to) {
    double rise = 1 - shape;
    return rise == 0
        ? scale * (logTail(from) - logTail(to))
        : scale * (Math.expm1(rise * logTail(from)) - Math.expm1(rise * logTail(to))) / rise;
  }
}
