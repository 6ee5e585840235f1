package dev.storebench.workloads.distributions;

import java.util.Arrays;

/** Chooses among alternatives in proportion to their positive weights. */
public final class Weights {
  /** Where each alternative but the last ends, on a scale of 63 bits. */
  private final long[] ends;

  public Weights(double... weights) {
    double total = Arrays.stream(weights).sum();
    ends = new long[weights.length - 1];
    double sum = 0;
    for (int i = 0; i < ends.length; i++) {
      sum += weights[i];
      ends[i] = (long) (sum / total * 0x1p63);
    }
  }

  /** The index of one alternative. */
  public int choose(long bits) {
    if (ends.length == 1) {
      // The sign decides, with no branch to guess wrong; see RequestBenchmark.
      return (int) (~((bits >>> 1) - ends[0]) >>> 63);
    }
    int found = Arrays.binarySearch(ends, bits >>> 1);
    return found < 0 ? -found - 1 : found + 1;
  }
}
