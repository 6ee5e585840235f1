package dev.storebench.workloads.distributions;

/**
 * Zipf's law by Hörmann and Derflinger's rejection-inversion: exact at any exponent from 0 up, in
 * constant time and memory. Commons RNG's sampler of this kind stops at 2^31 items.
 */
final class ExactZipf {
  private static final int TERMS_SUMMED = 1000;

  private final long items;
  private final double exponent;
  private final double areaFrom;
  private final double areaTo;
  private final double surelyAccepted;

  ExactZipf(long items, double exponent) {
    this.items = items;
    this.exponent = exponent;
    areaFrom = area(1.5, exponent) - 1;
    areaTo = area(items + 0.5, exponent);
    surelyAccepted = 2 - inverseArea(area(2.5, exponent) - Math.pow(2, -exponent));
  }

  /** A rank, where 0 is the most frequent. */
  long rank(long bits) {
    for (int attempt = 0; ; attempt++) {
      double area =
          areaFrom + SplitMix.fraction(SplitMix.draw(bits, attempt)) * (areaTo - areaFrom);
      double x = inverseArea(area);
      long k = Math.max(1, Math.min(items, (long) (x + 0.5)));
      if (k == 1
          || k - x <= surelyAccepted
          || area >= area(k + 0.5, exponent) - Math.pow((double) k, -exponent)) {
        return k - 1;
      }
    }
  }

  double meanRank() {
    return sumOfWeights(exponent - 1) / sumOfWeights(exponent) - 1;
  }

  private double sumOfWeights(double power) {
    long summed = Math.min(items, TERMS_SUMMED);
    double sum = area(items + 0.5, power) - area(summed + 0.5, power);
    for (int k = 1; k <= summed; k++) {
      sum += Math.pow(k, -power);
    }
    return sum;
  }

  /** The integral of t^-power from 1 to x, in a form that keeps its precision near power 1. */
  private static double area(double x, double power) {
    double rise = 1 - power;
    return rise == 0 ? Math.log(x) : Math.expm1(rise * Math.log(x)) / rise;
  }

  private double inverseArea(double area) {
    double rise = 1 - exponent;
    return Math.exp(rise == 0 ? area : Math.log1p(Math.max(-1, rise * area)) / rise);
  }
}
