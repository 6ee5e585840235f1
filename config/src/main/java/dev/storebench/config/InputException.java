package dev.storebench.config;

/** Input that the user must correct. The message is complete, and is shown with no stack trace. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(Place place, String problem) {
    super(place + ": " + problem);
  }

  public InputException(String problem) {
    super(problem);
  }
}
