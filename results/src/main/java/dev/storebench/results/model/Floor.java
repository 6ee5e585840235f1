package dev.storebench.results.model;

import org.jspecify.annotations.Nullable;

/**
 * What storebench itself cost in a trial, outside any fault. One of the two parts is null.
 *
 * @param open at a set rate
 * @param closed at max rate
 */
public record Floor(@Nullable Open open, @Nullable Closed closed) {
  /**
   * How late storebench sent: the latency that a store which answers at once would have shown.
   *
   * @param p50Ms null if most requests waited for the store, which hides storebench's part
   */
  public record Open(@Nullable Double p50Ms, double p99Ms) {}

  /**
   * The time that workers spent outside the store.
   *
   * @param share of all the workers' time, from 0 to 1
   * @param atMost whether it was too small to tell from rounding, so that both are upper bounds
   */
  public record Closed(double perRequestMs, double share, boolean atMost) {}
}
