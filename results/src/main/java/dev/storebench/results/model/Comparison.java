package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.storebench.config.Rate;
import org.jspecify.annotations.Nullable;

/**
 * One figure of two stores under the same load. Each pair is given once, in order of name.
 *
 * @param rate requests a second; null unless the suite fixed it
 * @param contrast a over b
 */
public record Comparison(
    Figure figure,
    String workload,
    @Nullable Double rate,
    Rate asked,
    Side a,
    Side b,
    @JsonUnwrapped Contrast contrast) {
  /** One of the two. */
  public record Side(String store, @Nullable String model) {}
}
