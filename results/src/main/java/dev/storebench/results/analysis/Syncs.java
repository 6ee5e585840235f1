package dev.storebench.results.analysis;

import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent;
import java.util.Optional;

/** Tells when a store that syncs each write is flattered by a disk that does not. */
final class Syncs {
  /** Flash takes longer than this to write a page. Only a cache answers sooner. */
  private static final long LEAST_PLAUSIBLE_NANOS = 100_000;

  private Syncs() {}

  static Optional<Warning> warning(Events events) {
    boolean syncs =
        events
            .last(TrialEvent.Described.class)
            .filter(p -> "sync".equals(p.durability()))
            .isPresent();
    return events
        .last(TrialEvent.SyncCost.class)
        .filter(cost -> syncs && cost.p50Nanos() < LEAST_PLAUSIBLE_NANOS)
        .map(
            cost ->
                new Warning(
                    "implausible-sync",
                    "A sync on the data folder ("
                        + cost.fileSystem()
                        + ") took under 0.1 ms. Unless the disk has a cache that survives a power"
                        + " cut, synced writes are not safe and look too fast. Name a folder on a"
                        + " real disk in STOREBENCH_DATA, or for containers give the engine one."));
  }
}
