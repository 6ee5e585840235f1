package dev.storebench.adapters.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement with a value for each of its {@link Statement#parameters()}, in that order.
 *
 * <p>A value is null, a {@code String}, {@code Long}, {@code Double}, {@code Boolean}, {@code
 * Instant} or {@code UUID}, a {@code List} of values, a {@code Map} from names to values, or
 * anything that this store gave in {@link Rows}. Values are bound, never spliced into the text.
 * Where the store has no type for a time, it is bound as milliseconds since 1970.
 */
public record Bound(Statement statement, List<@Nullable Object> values) {}
