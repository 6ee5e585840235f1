package dev.storebench.results.model;

import dev.storebench.results.model.TrialResult.Counters;
import dev.storebench.results.model.TrialResult.LoadedSample;
import dev.storebench.results.model.TrialResult.Probe;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one trial lost, over all that it read back. A part is null where it did not look. */
public record Loss(
    @Nullable Probe probe, @Nullable LoadedSample loaded, @Nullable Counters counters) {
  /** The sum of the parts that were verified, with increments that were applied too often. */
  public long found() {
    return Stream.of(
            probe == null ? null : probe.lost(),
            loaded == null ? null : loaded.lost(),
            counters == null ? null : counters.lost(),
            counters == null ? null : counters.excess())
        .mapToLong(part -> Objects.requireNonNullElse(part, 0L))
        .sum();
  }

  /** Why more may be lost than was found, as a clause; null if all was verified. */
  public @Nullable String doubt() {
    if (probe != null && probe.lost() == null) {
      return "the probe's writes could not be read back";
    }
    if (probe != null && probe.acknowledged() == 0) {
      return "the store acknowledged no probe write";
    }
    if (loaded != null && loaded.lost() == null) {
      return "the loaded records could not be read back";
    }
    if (counters != null && (counters.lost() == null || counters.excess() == null)) {
      return "the counters could not be read back";
    }
    return probe == null && counters == null && (loaded == null || loaded.checked() == 0)
        ? "nothing was read back"
        : null;
  }
}
