package dev.storebench.benchmarks.peers;

/** Finds the highest rate that a side holds. Both sides get this same search. */
final class RateSearch {
  /** One run in a fresh JVM. */
  interface Step {
    Sample at(long rate) throws Exception;
  }

  private static final long LOWEST = 250_000;
  private static final long HIGHEST = 16_000_000;

  /** Each halves the range on a log scale, so five leave 14% between held and missed. */
  private static final int STEPS = 5;

  private RateSearch() {}

  /** A rate that a run did hold. */
  static double highest(Step step) throws Exception {
    long held = 0;
    long missed = HIGHEST;
    for (int i = 0; i < STEPS; i++) {
      long rate = Math.round(Math.sqrt((double) Math.max(held, LOWEST) * missed));
      if (holds(step, rate)) {
        held = rate;
      } else {
        missed = rate;
      }
    }
    for (long rate = LOWEST / 2; held == 0 && rate > LOWEST / 32; rate /= 2) {
      held = holds(step, rate) ? rate : 0;
    }
    if (held == 0) {
      throw new IllegalStateException("no rate was held with p99 under 1 ms. Is the machine idle?");
    }
    return (double) held;
  }

  private static boolean holds(Step step, long rate) throws Exception {
    Sample sample = step.at(rate);
    return sample.p99Micros() < 1000 && sample.perSecond() > 0.98 * rate;
  }
}
