package dev.storebench.results.report;

import dev.storebench.results.raw.Pair;

/**
 * What a row or a chart is about.
 *
 * @param colour the pair's number, the same throughout a report; {@link #NO_COLOUR} for none
 * @param detail what tells the trial from the pair's others; empty if nothing must
 * @param flag such as "failed", "invalid" or "loses data"; mostly empty
 */
record Label(Pair pair, int colour, String detail, String flag) {
  static final int NO_COLOUR = -1;

  private static final int COLOURS = 12;
  private static final int SHAPES = 5;

  String name() {
    return detail.isEmpty() ? pair.label() : pair.label() + " (" + detail + ")";
  }

  /** The name with its flag. */
  String text() {
    return flag.isEmpty() ? name() : name() + " [" + flag + "]";
  }

  /** Colours and shapes repeat out of step, so that 60 pairs each look different. */
  String cssClass() {
    return colour == NO_COLOUR
        ? ""
        : "named store-" + colour % COLOURS + " shape-" + colour % SHAPES;
  }
}
