package dev.storebench.adapters.api;

/** Whether a write is on disk when it is acknowledged. */
public enum Durability {
  /** No log is kept: a crash of the process loses writes. */
  NONE,
  /** Logged, and synced later: a power cut loses the last writes. */
  ASYNC,
  /** Synced before the acknowledgement. */
  SYNC
}
