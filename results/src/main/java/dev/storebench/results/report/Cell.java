package dev.storebench.results.report;

/** A worded figure, and whether it should catch the eye. */
record Cell(String text, Tone tone) {
  enum Tone {
    PLAIN,
    /** Bad news. The text says so too, since colour alone is lost in a terminal or in print. */
    BAD,
    /** Words that stand where there is no figure. */
    MUTED
  }

  static Cell plain(String text) {
    return new Cell(text, Tone.PLAIN);
  }

  static Cell bad(String text) {
    return new Cell(text, Tone.BAD);
  }

  static Cell muted(String text) {
    return new Cell(text, Tone.MUTED);
  }
}
