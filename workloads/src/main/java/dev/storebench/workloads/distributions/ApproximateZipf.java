package dev.storebench.workloads.distributions;

/**
 * Gray's approximation of Zipf(0.99), which YCSB uses: exact for the first two ranks only. YCSB
 * adds up the weights of all items first; here their sum has a closed form, so the count may change
 * freely between draws.
 */
final class ApproximateZipf {
  /** Riemann's zeta function at 0.99. */
  private static final double ZETA = -99.42351297772;

  private static final double FIRST_TWO_WEIGHTS = 1 + Math.pow(0.5, 0.99);
  private static final double ROOT_OF_TWO = root(2);

  private ApproximateZipf() {}

  /** The costly part of a draw, which callers with a fixed number of items work out once. */
  static double root(long items) {
    return Math.pow((double) items, 0.01);
  }

  /** The rank at a quantile, where rank 0 is the most frequent. */
  static long rank(double quantile, long items, double root) {
    double inverse = 1.0 / items;
    double total = ZETA + root * (100 + inverse * (0.5 - inverse * (0.99 / 12)));
    double weight = quantile * total;
    if (weight < 1) {
      return 0;
    }
    if (weight < FIRST_TWO_WEIGHTS || items <= 2) {
      return Math.min(1, items - 1);
    }
    double eta = (1 - ROOT_OF_TWO / root) / (1 - FIRST_TWO_WEIGHTS / total);
    return Math.min(items - 1, (long) (items * hundredthPower(eta * quantile - eta + 1)));
  }

  /** Multiplies in place of calling Math.pow; see KeyBenchmark. */
  private static double hundredthPower(double x) {
    double x2 = x * x;
    double x5 = x2 * x2 * x;
    double x10 = x5 * x5;
    double x25 = x10 * x10 * x5;
    double x50 = x25 * x25;
    return x50 * x50;
  }
}
