package dev.storebench.workloads.distributions;

/** The hash that YCSB scatters keys and ranks with. */
public final class YcsbHash {
  private YcsbHash() {}

  /** The absolute value of 64-bit FNV-1a over the number's little-endian bytes. Never negative. */
  public static long of(long number) {
    long hash = 0xcbf29ce484222325L;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      hash = (hash ^ ((number >>> shift) & 0xff)) * 0x100000001b3L;
    }
    return Math.abs(hash) & Long.MAX_VALUE;
  }
}
