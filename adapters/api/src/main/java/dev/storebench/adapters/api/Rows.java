package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement returned, fetched whole. A value is of a type that {@link Bound} names wherever
 * one fits: all whole numbers are {@code Long}, sets and arrays are lists, documents are maps.
 *
 * @param columns their names; empty if there is no row and the store does not say
 * @param values for each row, a value for each column
 */
public record Rows(List<String> columns, List<List<@Nullable Object>> values)
    implements Serializable {
  /** The answer of a statement that returns nothing. */
  public static final Rows NONE = new Rows(List.of(), List.of());
}
