package dev.storebench.workloads.distributions;

/** The SplitMix64 generator, addressed by position: any draw is had without the earlier ones. */
public final class SplitMix {
  /** The distance between two successive states. */
  public static final long STEP = 0x9e3779b97f4a7c15L;

  private SplitMix() {}

  /** Draw number {@code position} of a seed. A draw serves as the seed of further draws. */
  public static long draw(long seed, long position) {
    return scramble(seed + (position + 1) * STEP);
  }

  /** The random bits of a state. */
  public static long scramble(long state) {
    long bits = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  /** Scatters the numbers from 0 up over themselves. Each step can be undone, so no two meet. */
  public static long shuffle(long number) {
    long bits = (number + STEP) & Long.MAX_VALUE;
    bits = ((bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L) & Long.MAX_VALUE;
    bits = ((bits ^ (bits >>> 27)) * 0x94d049bb133111ebL) & Long.MAX_VALUE;
    return bits ^ (bits >>> 31);
  }

  /** Uniform from 0 up to but excluding 1. */
  public static double fraction(long bits) {
    return (bits >>> 11) * 0x1p-53;
  }

  /** Uniform from 0 up to but excluding a positive bound. */
  public static long below(long bits, long bound) {
    return Math.multiplyHigh(bits, bound) + ((bits >> 63) & bound);
  }
}
