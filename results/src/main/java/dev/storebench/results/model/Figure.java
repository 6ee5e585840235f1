package dev.storebench.results.model;

import dev.storebench.config.Names;

/** What is compared between stores, or between runs. */
public enum Figure {
  /** In milliseconds. */
  P50,
  /** In milliseconds. */
  P99,
  /** In ok requests a second. */
  THROUGHPUT,
  /** In requests a second. */
  CAPACITY;

  public boolean higherIsBetter() {
    return this == THROUGHPUT || this == CAPACITY;
  }

  public String label() {
    return Names.of(this);
  }
}
