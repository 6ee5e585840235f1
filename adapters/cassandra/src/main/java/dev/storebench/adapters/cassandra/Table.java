package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;

/** The tables that a namespace can have. */
enum Table {
  RECORDS(""),
  INDEX("__index"),
  SERIES("__series"),
  COUNTERS("__counters"),
  NOTE("__note");

  private final String suffix;

  Table(String suffix) {
    this.suffix = suffix;
  }

  String nameIn(String namespace) {
    return namespace + suffix;
  }

  /** Whether a workload of this layout uses it. */
  boolean serves(Layout layout) {
    return switch (this) {
      case RECORDS -> true;
      case INDEX -> layout.operations().contains(Operation.SCAN);
      case SERIES -> layout.has(Operation.Family.SERIES);
      case COUNTERS -> layout.has(Operation.Family.COUNTERS);
      case NOTE -> false;
    };
  }
}
