package dev.storebench.workloads.parameters;

/** What a reference stands for, as far as the plan can tell. */
enum Type {
  TEXT("text"),
  INTEGER("a whole number"),
  DECIMAL("a decimal number"),
  BOOLEAN("true or false"),
  TIME("a time"),
  UUID("a UUID"),
  LIST("a list"),
  /** From a query, so known only once the store has answered. */
  UNKNOWN("a query's value");

  private final String words;

  Type(String words) {
    this.words = words;
  }

  String words() {
    return words;
  }
}
