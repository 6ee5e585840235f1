package dev.storebench.cli;

import java.io.PrintWriter;
import me.tongfei.progressbar.ProgressBarConsumer;

/**
 * The terminal's last line, drawn over and over. The library's own consumer would open a JLine
 * terminal, which takes over Ctrl-C and cannot keep notes above a bar.
 */
final class StatusLine implements ProgressBarConsumer {
  private static final String ERASE = "\r\033[K";

  private final PrintWriter err;
  private final int columns;
  private String shown = "";

  StatusLine(PrintWriter err, int columns) {
    this.err = err;
    this.columns = columns;
  }

  /** Short of the edge, so that neither the cursor nor an echoed ^C wraps the line. */
  @Override
  public int getMaxRenderedLength() {
    return columns - 3;
  }

  @Override
  public synchronized void accept(String rendered) {
    shown = rendered;
    err.print(ERASE + rendered);
    err.flush();
  }

  synchronized void printAbove(String text) {
    err.print(ERASE + text + "\n" + shown);
    err.flush();
  }

  /** Erases the line. It can be drawn on again. */
  @Override
  public void close() {
    accept("");
  }
}
