package dev.storebench.workloads.distributions;

/** The remainder by a fixed divisor, by multiplying, since dividing is slow; see KeyBenchmark. */
final class Modulus {
  private final long divisor;
  private final long reciprocal;

  /** The divisor is 2 or more. */
  Modulus(long divisor) {
    this.divisor = divisor;
    reciprocal = Long.divideUnsigned(-1, divisor);
  }

  /** Of a number that is not negative. */
  long of(long number) {
    // The quotient may be one too low.
    long under = number - Math.multiplyHigh(number, reciprocal) * divisor - divisor;
    return under + ((under >> 63) & divisor);
  }
}
