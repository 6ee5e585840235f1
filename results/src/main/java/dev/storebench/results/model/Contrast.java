package dev.storebench.results.model;

import org.jspecify.annotations.Nullable;

/**
 * One side's trials against the other's.
 *
 * @param ratio of the geometric means, the first side over the second; null if a value is null, or
 *     a lower bound that decides nothing
 * @param low with {@code high}, Welch's 95% interval of the ratio, corrected for the pairs
 *     compared; null also under three trials
 * @param verdict of the first side
 * @param reason a sentence that says why there is no interval; null if there is one
 */
public record Contrast(
    @Nullable Double ratio,
    @Nullable Double low,
    @Nullable Double high,
    Verdict verdict,
    @Nullable String reason) {
  /** What the trials support. */
  public enum Verdict {
    BETTER,
    WORSE,
    /** The whole interval is within 5% of 1. */
    EQUIVALENT,
    INCONCLUSIVE
  }
}
