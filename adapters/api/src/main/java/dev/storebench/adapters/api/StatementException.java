package dev.storebench.adapters.api;

/** Text that a {@link Language} cannot take. The message gives the cause and what to write. */
public final class StatementException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  /** The line is that within the text, counted from 0. */
  public StatementException(int line, String message) {
    super(message);
    this.line = line;
  }

  public int line() {
    return line;
  }
}
