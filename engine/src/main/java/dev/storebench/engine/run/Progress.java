package dev.storebench.engine.run;

import dev.storebench.engine.trial.Phase;
import dev.storebench.results.raw.TrialHeader;

/** Hears how far a run is. Calls may come from several threads. */
public interface Progress {
  /** A trial begins. They are numbered from 1. */
  void trial(int number, int of, TrialHeader header);

  /**
   * A phase begins, and the one before it has ended.
   *
   * @param total in records for loading and verifying, in milliseconds for the warm-up and the
   *     measurement, and 0 where there is no telling
   */
  void phase(Phase phase, long total);

  /** How much of the phase is done, with a few words on how it goes, which may be empty. */
  void advance(long done, String detail);

  /** Something worth a line of its own, such as a fault. */
  void note(String line);
}
