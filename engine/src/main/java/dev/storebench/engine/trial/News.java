package dev.storebench.engine.trial;

import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.TrialEvent;
import java.io.Serializable;

/** What a trial's JVM tells its parent. No text in it holds a secret. */
public sealed interface News extends Serializable {
  /** Belongs in the trial's record. */
  record Happened(TrialEvent event) implements News {}

  /** Belongs in the trial's record too. */
  record Accounted(Account account) implements News {}

  record PhaseBegan(Phase phase, long total) implements News {}

  record Advanced(long done, String detail) implements News {}

  /** Work goes on that has no progress to show. */
  record Busy() implements News {}

  /** Worth a line on the terminal. */
  record Noted(String line) implements News {}

  /** The measured phase will start when {@link System#nanoTime} reads this, in either JVM. */
  record Scheduled(long originNanos) implements News {}

  /** Every request has ended and is on disk. The JVM now waits for an {@link Order}. */
  record Measured() implements News {}

  /** In a trial with backups: the read-back or a check is over, and the JVM waits again. */
  record Verified() implements News {}

  /** A table for this trial alone is about to be made in the store. */
  record Creating() implements News {}

  /** That table is gone again. */
  record Removed() implements News {}

  /** The trial cannot go on. The JVM still cleans up. */
  record Failed(String cause) implements News {}

  /** The JVM is about to exit, and has nothing more to say. */
  record Done() implements News {}
}
