package dev.storebench.results.raw;

/** The one way in which a request ended. */
public enum Outcome {
  /** The right kind of answer came within the time-out of sending. */
  OK,
  /** It surely had no effect, or its answer was wrong. */
  FAILED,
  /** It was sent and may have taken effect. */
  UNKNOWN,
  /** It could not be sent within the time-out of its due time, and was dropped. */
  NOT_SENT
}
