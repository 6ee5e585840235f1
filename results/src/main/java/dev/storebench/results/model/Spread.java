package dev.storebench.results.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One figure over repeated trials.
 *
 * @param values one a trial; null where it was not met, not reached or not verified
 * @param median with each null ranked worst; null if it falls on one, or there is no trial
 * @param best null if no value is a number
 * @param worst null if any value is
 * @param low with {@code high}, the 95% interval of the geometric mean. Null under three trials, if
 *     a value is null, and for recovery times and losses
 */
public record Spread(
    List<@Nullable Double> values,
    @Nullable Double median,
    @Nullable Double best,
    @Nullable Double worst,
    @Nullable Double low,
    @Nullable Double high) {}
