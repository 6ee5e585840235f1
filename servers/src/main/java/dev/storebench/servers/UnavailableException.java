package dev.storebench.servers;

/** Software that is not there and could not be installed. */
public final class UnavailableException extends Exception {
  private static final long serialVersionUID = 1;

  private final String reason;

  UnavailableException(String reason) {
    super(reason);
    this.reason = reason;
  }

  /** The cause and what to do about it, in whole sentences. Any tool's output follows below. */
  public String reason() {
    return reason;
  }
}
