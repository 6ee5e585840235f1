package dev.storebench.adapters.redis;

import java.util.OptionalDouble;
import java.util.function.IntFunction;

/** Where a command says how long the server may hold it back. */
enum Blocking {
  NEVER,
  SECONDS_FIRST,
  SECONDS_LAST,
  MILLIS_AFTER_BLOCK;

  static Blocking of(String command) {
    return switch (command) {
      case "blmpop", "bzmpop" -> SECONDS_FIRST;
      case "blpop", "brpop", "brpoplpush", "blmove", "bzpopmin", "bzpopmax" -> SECONDS_LAST;
      case "xread", "xreadgroup" -> MILLIS_AFTER_BLOCK;
      default -> NEVER;
    };
  }

  /** The time-out among that many words. Empty if there is none, or it is no number. */
  OptionalDouble seconds(int count, IntFunction<String> word) {
    if (this == NEVER || count < 3) {
      return OptionalDouble.empty();
    }
    if (this != MILLIS_AFTER_BLOCK) {
      return number(word.apply(this == SECONDS_FIRST ? 1 : count - 1), 1);
    }
    int first = word.apply(1).equalsIgnoreCase("group") ? 4 : 1;
    for (int i = first; i + 1 < count && !word.apply(i).equalsIgnoreCase("streams"); i++) {
      if (word.apply(i).equalsIgnoreCase("block")) {
        return number(word.apply(i + 1), 1000);
      }
    }
    return OptionalDouble.empty();
  }

  private static OptionalDouble number(String text, int perSecond) {
    try {
      return OptionalDouble.of(Double.parseDouble(text) / perSecond);
    } catch (NumberFormatException e) {
      return OptionalDouble.empty();
    }
  }
}
