package dev.storebench.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;

/** Where {@code sample} prints its CSV, and how many rows were asked for. */
record Sheet(PrintWriter out, long rows) {
  private static final int ROWS_PER_CHECK = 1024;

  /** False after the last row, and soon after the reader has gone, as {@code head} does. */
  boolean wants(long index) {
    return index < rows && (index % ROWS_PER_CHECK != 0 || !out.checkError());
  }

  /** Unlike println, it does not flush. */
  void line(String text) {
    out.print(text + '\n');
  }

  static String seconds(long nanos) {
    return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString();
  }
}
