package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.storebench.config.Rate;
import dev.storebench.results.raw.Pair;
import org.jspecify.annotations.Nullable;

/**
 * One figure of two pairs of store and model under the same load. Each is given once, in order of
 * name.
 *
 * @param rate requests a second; null unless the suite fixed it
 * @param contrast a over b
 */
public record Comparison(
    Figure figure,
    String workload,
    @Nullable Double rate,
    Rate asked,
    Pair a,
    Pair b,
    @JsonUnwrapped Contrast contrast) {}
