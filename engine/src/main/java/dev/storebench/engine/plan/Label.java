package dev.storebench.engine.plan;

import dev.storebench.config.Value;

/** The name of a suite or a store: any text that fits on a line of a table. */
final class Label {
  private static final int LONGEST = 200;

  private Label() {}

  static String read(Value value) {
    String name = value.text().strip();
    if (name.length() > LONGEST || name.chars().anyMatch(Character::isISOControl)) {
      throw value.error("a name is one line of at most " + LONGEST + " characters.");
    }
    return name;
  }
}
