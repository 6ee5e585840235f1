package dev.storebench.results.report;

/**
 * What a row or a chart is about.
 *
 * @param colour the store's number, the same throughout a report
 * @param detail what tells the trial from the store's others; empty if nothing must
 * @param flag "failed", "interrupted" or "invalid"; empty for a sound trial
 */
record Label(String store, int colour, String detail, String flag) {
  private static final int COLOURS = 8;
  private static final int SHAPES = 5;

  String name() {
    return detail.isEmpty() ? store : store + " (" + detail + ")";
  }

  /** The name with its flag. */
  String text() {
    return flag.isEmpty() ? name() : name() + " [" + flag + "]";
  }

  /** Colours and shapes repeat out of step, so that 40 stores each have a pair of their own. */
  String cssClass() {
    return "store-" + colour % COLOURS + " shape-" + colour % SHAPES;
  }
}
