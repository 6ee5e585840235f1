package dev.storebench.results.report;

/**
 * A worded figure, and whether it should catch the eye.
 *
 * @param detail what stands beside it in small, such as its interval; mostly empty
 */
record Cell(String text, Tone tone, String detail) {
  enum Tone {
    PLAIN,
    /** Bad news. The text says so too, since colour alone is lost in a terminal or in print. */
    BAD,
    /** Something to read up on before trusting the row. */
    WARNING,
    /** Words that stand where there is no figure. */
    MUTED
  }

  static Cell plain(String text) {
    return new Cell(text, Tone.PLAIN, "");
  }

  static Cell bad(String text) {
    return new Cell(text, Tone.BAD, "");
  }

  static Cell muted(String text) {
    return new Cell(text, Tone.MUTED, "");
  }

  Cell with(String otherDetail) {
    return new Cell(text, tone, otherDetail);
  }

  Cell badIf(boolean bad) {
    return bad ? new Cell(text, Tone.BAD, detail) : this;
  }

  /** For formats that have one size of type. */
  String whole() {
    return detail.isEmpty() ? text : text + " (" + detail + ")";
  }
}
