package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StoreException;
import java.io.Serializable;

/**
 * A statement, and where the user wrote it.
 *
 * @param place such as {@code carts.yaml:12}
 */
public record Placed(Statement statement, String place) implements Serializable {
  /** The same error, with this place before the server's words. */
  public StoreException blame(StoreException error) {
    return Errors.at(place, error);
  }
}
