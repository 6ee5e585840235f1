package dev.storebench.engine.tally;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.results.raw.Outcome;

/** How a request ended. The common endings are constants, so that they allocate nothing. */
public record Ending(Outcome outcome, String errorClass, String message) {
  public static final Ending OK = new Ending(Outcome.OK, "", "");

  /** Ok, and no record was found, in a workload that removes records. */
  public static final Ending MISS = new Ending(Outcome.OK, "miss", "");

  public static final Ending MISSING_RECORD =
      new Ending(Outcome.FAILED, "missing-record", "a record that must exist was not found");
  public static final Ending MISSING_FIELD =
      new Ending(Outcome.FAILED, "missing-field", "a record lacked a field that it must have");
  public static final Ending MISSING_ITEM =
      new Ending(Outcome.FAILED, "missing-item", "a range lacked items that were loaded");
  public static final Ending WRONG_ANSWER =
      new Ending(
          Outcome.FAILED,
          "wrong-answer",
          "the answer held other keys or times, too many, or out of order");
  public static final Ending WRONG_VALUE =
      new Ending(Outcome.FAILED, "wrong-value", "a field did not hold the value that was written");
  public static final Ending TIMED_OUT =
      new Ending(Outcome.UNKNOWN, "timeout", "no answer came within the time-out");
  public static final Ending NOT_SENT =
      new Ending(
          Outcome.NOT_SENT, "not-sent", "could not be sent within the time-out of its due time");

  public static Ending of(StoreException e) {
    return new Ending(
        e.mayHaveTakenEffect() ? Outcome.UNKNOWN : Outcome.FAILED, e.errorClass(), e.getMessage());
  }

  /** The adapter broke its contract, so nothing is known of the request. */
  public static Ending adapterError(String message) {
    return new Ending(Outcome.UNKNOWN, "adapter-error", message);
  }

  /** Whether the store answered, and lacked something that it must have. */
  public boolean missing() {
    return equals(MISSING_RECORD) || equals(MISSING_FIELD) || equals(MISSING_ITEM);
  }

  /** Whether it is {@link #MISS}, the one ok ending that has a class. */
  boolean missed() {
    return ok() && !errorClass.isEmpty();
  }

  public boolean ok() {
    return outcome == Outcome.OK;
  }
}
