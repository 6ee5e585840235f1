package dev.storebench.adapters.sql;

import java.util.Locale;

/**
 * One word, literal or sign of a script.
 *
 * @param start its offset in the script
 * @param line counted from 0
 */
record Token(Kind kind, String text, int start, int line) {
  enum Kind {
    /** A keyword, a number, or a name without quotes. */
    WORD,
    QUOTED_NAME,
    TEXT,
    PARAMETER,
    SIGN
  }

  int end() {
    return start + text.length();
  }

  boolean is(String wordOrSign) {
    return text.equalsIgnoreCase(wordOrSign);
  }

  /** Its part of {@link Parsed#outline()}. */
  String outline() {
    return switch (kind) {
      case WORD -> text.toUpperCase(Locale.ROOT);
      case QUOTED_NAME -> "\"";
      case TEXT -> "'";
      case PARAMETER -> ":";
      case SIGN -> text;
    };
  }
}
