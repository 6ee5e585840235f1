package dev.storebench.results.analysis;

import dev.storebench.results.model.Timeline;
import dev.storebench.results.raw.Counts;
import java.util.Optional;

/**
 * Tells when a varying rate outgrew the baseline's. The baseline cannot say how a sound store does
 * at such a rate, so trouble there need not be a fault's doing.
 *
 * @param offered reads and writes together
 */
record Outgrowth(Offered offered, Timeline timeline, double baselinePeak) {
  private static final double BEYOND = 1.2;
  private static final double STILL_SERVED = 0.9;
  private static final double MOST_FAILED = 0.05;

  /** Whether the store went on serving all that it had shown it could, and was asked for more. */
  boolean explains(Stretch trouble) {
    Counts counts = timeline.requests(trouble.from(), trouble.to());
    return caveat(trouble).isPresent()
        && counts.failed() <= MOST_FAILED * counts.scheduled()
        && counts.ok() >= STILL_SERVED * baselinePeak * trouble.length() / Offered.SLICES_A_SECOND;
  }

  /** A sentence, if the rate was beyond the baseline's. */
  Optional<String> caveat(Stretch trouble) {
    double peak = offered.peakRate(trouble.from(), trouble.to());
    return peak <= BEYOND * baselinePeak
        ? Optional.empty()
        : Optional.of(
            "In the trouble %s the rate reached %s a second, and before the fault only %s."
                .formatted(trouble.words(), Words.number(peak), Words.number(baselinePeak)));
  }
}
