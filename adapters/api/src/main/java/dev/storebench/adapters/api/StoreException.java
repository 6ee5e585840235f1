package dev.storebench.adapters.api;

import org.jspecify.annotations.Nullable;

/** A call that the store did not acknowledge. It says whether the call may have taken effect. */
public final class StoreException extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean mayHaveTakenEffect;
  private final String errorClass;

  private StoreException(
      boolean mayHaveTakenEffect, String errorClass, String message, @Nullable Throwable cause) {
    // No stack trace of its own: in an outage one of these is made for every request.
    super(message, cause, true, false);
    this.mayHaveTakenEffect = mayHaveTakenEffect;
    this.errorClass = errorClass;
  }

  /** The call surely had no effect: it was refused, or never left the client. */
  public static StoreException failed(
      String errorClass, String message, @Nullable Throwable cause) {
    return new StoreException(false, errorClass, message, cause);
  }

  /** The call was sent and may have taken effect: a time-out, a broken connection. */
  public static StoreException unknown(
      String errorClass, String message, @Nullable Throwable cause) {
    return new StoreException(true, errorClass, message, cause);
  }

  public boolean mayHaveTakenEffect() {
    return mayHaveTakenEffect;
  }

  /** A short name from a small set, such as {@code timeout}, under which errors are counted. */
  public String errorClass() {
    return errorClass;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
