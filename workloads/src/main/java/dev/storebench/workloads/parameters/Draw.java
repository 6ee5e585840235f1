package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import org.jspecify.annotations.Nullable;

/** The parameters of one request. Each is made when first asked for. For one thread. */
public interface Draw {
  /** The value of one of {@link Parameters#references()}, of a type that {@link Bound} names. */
  @Nullable Object value(String reference);

  /**
   * The items of one of {@link Parameters#lists()}. A list of plain values has the column "value".
   */
  Rows rows(String list);
}
