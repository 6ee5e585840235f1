package dev.storebench.results.raw;

/** How a trial or a run ended. */
public enum Status {
  COMPLETE,
  INTERRUPTED,
  FAILED
}
