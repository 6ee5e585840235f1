package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import org.jspecify.annotations.Nullable;

/**
 * Latencies in milliseconds. One is null if it falls among requests that were not ok, or if there
 * are no samples.
 *
 * @param samples how many requests were ranked
 */
public record Percentiles(
    @Nullable Double p50,
    @Nullable Double p90,
    @Nullable Double p99,
    @Nullable Double p999,
    @Nullable Double max,
    @JsonIgnore long samples) {

  public @Nullable Double at(Percentile percentile) {
    return switch (percentile) {
      case P50 -> p50;
      case P90 -> p90;
      case P99 -> p99;
      case P999 -> p999;
    };
  }

  /** Whether fewer than ten samples lie beyond a percentile, so that it must be marked. */
  public boolean restsOnFewSamples(Percentile percentile) {
    return percentile.beyond(samples) < 10;
  }
}
