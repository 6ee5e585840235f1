package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;

/** The column families of a namespace. */
enum Family {
  RECORDS(""),
  DEADLINES("__deadlines"),
  SERIES("__series"),
  COUNTERS("__counters");

  private final String suffix;

  Family(String suffix) {
    this.suffix = suffix;
  }

  String suffix() {
    return suffix;
  }

  boolean isNeededBy(Layout layout) {
    return switch (this) {
      case RECORDS -> true;
      case DEADLINES -> layout.expires();
      case SERIES -> layout.has(Operation.Family.SERIES);
      case COUNTERS -> layout.has(Operation.Family.COUNTERS);
    };
  }
}
