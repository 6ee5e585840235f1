package dev.storebench.adapters.cassandra;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * A piece of CQL.
 *
 * @param start its place in the text, as is {@code end}
 * @param line counted from 0
 */
record Token(Kind kind, String text, int start, int end, int line) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    /** A number, a UUID or a blob. */
    CONSTANT,
    PARAMETER,
    SYMBOL
  }

  /** Whether it is one of these keywords or symbols. */
  boolean is(String... texts) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && Stream.of(texts).anyMatch(text::equalsIgnoreCase);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** What it stands for: a name as Cassandra keeps it, a string's content, a parameter's name. */
  String meaning() {
    return switch (kind) {
      case WORD -> text.toLowerCase(Locale.ROOT);
      case QUOTED_NAME -> inner(1).replace("\"\"", "\"");
      case STRING -> text.startsWith("$$") ? inner(2) : inner(1).replace("''", "'");
      case PARAMETER -> text.substring(1);
      case CONSTANT, SYMBOL -> text;
    };
  }

  private String inner(int quoteLength) {
    return text.substring(quoteLength, text.length() - quoteLength);
  }
}
