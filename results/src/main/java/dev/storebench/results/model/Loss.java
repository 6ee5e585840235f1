package dev.storebench.results.model;

import dev.storebench.results.model.TrialResult.Counters;
import dev.storebench.results.model.TrialResult.LoadedSample;
import dev.storebench.results.model.TrialResult.Probe;
import dev.storebench.results.raw.TrialEvent.Audited;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one trial lost, over all that it read back. A part is null where it did not look.
 *
 * @param struck whether a fault struck
 */
public record Loss(
    boolean struck,
    @Nullable Probe probe,
    @Nullable LoadedSample loaded,
    @Nullable Counters counters,
    List<Audited> audits) {
  public static Loss of(
      List<FaultResult> faults,
      @Nullable Probe probe,
      @Nullable LoadedSample loaded,
      @Nullable Counters counters,
      List<Audited> audits) {
    return new Loss(
        faults.stream().anyMatch(fault -> fault.atS() != null), probe, loaded, counters, audits);
  }

  /** What an audit found lost, repeated or differing, together. */
  public static long wrong(Audited audit) {
    return sum(Stream.of(audit.lost(), audit.repeated(), audit.differing()));
  }

  public static boolean verified(Audited audit) {
    return audit.lost() != null && audit.repeated() != null && audit.differing() != null;
  }

  /** The sum of the parts that were verified, with what was applied too often or differs. */
  public long found() {
    return audits.stream().mapToLong(Loss::wrong).sum()
        + sum(
            Stream.of(
                probe == null ? null : probe.lost(),
                loaded == null ? null : loaded.lost(),
                counters == null ? null : counters.lost(),
                counters == null ? null : counters.excess()));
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
    for (Audited audit : audits) {
      if (!verified(audit)) {
        return "the " + audit.name() + " could not be read back";
      }
    }
    if (probe != null || counters != null || (loaded != null && loaded.checked() > 0)) {
      return null;
    }
    if (audits.stream().allMatch(audit -> audit.checked() == 0)) {
      return "nothing was read back";
    }
    return struck ? "no probe wrote beside the workload" : null;
  }

  private static long sum(Stream<@Nullable Long> parts) {
    return parts.mapToLong(part -> Objects.requireNonNullElse(part, 0L)).sum();
  }
}
