package dev.storebench.results.analysis;

import org.jspecify.annotations.Nullable;

/** A time of the raw record that may be absent, in the unit of results. */
final class Seconds {
  private Seconds() {}

  static @Nullable Double of(@Nullable Long nanos) {
    return nanos == null ? null : nanos / 1e9;
  }
}
