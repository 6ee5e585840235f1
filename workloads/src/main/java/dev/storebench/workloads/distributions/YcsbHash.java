package dev.storebench.workloads.distributions;

/** The hash that YCSB scatters keys and ranks with. */
public final class YcsbHash {
  private static final long PRIME = 0x100000001b3L;
  private static final int LOW_BITS = 40;

  private YcsbHash() {}

  /** The absolute value of 64-bit FNV-1a over the number's little-endian bytes. Never negative. */
  @SuppressWarnings("ConstantOverflow") // FNV multiplies modulo 2^64.
  public static long of(long number) {
    long hash = 0xcbf29ce484222325L;
    // A zero byte only multiplies, so the usual three at the top take one step; see KeyBenchmark.
    if (number >>> LOW_BITS == 0) {
      hash = over(hash, number, LOW_BITS) * (PRIME * PRIME * PRIME);
    } else {
      hash = over(hash, number, Long.SIZE);
    }
    return Math.abs(hash) & Long.MAX_VALUE;
  }

  private static long over(long start, long number, int bits) {
    long hash = start;
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      hash = (hash ^ ((number >>> shift) & 0xff)) * PRIME;
    }
    return hash;
  }
}
