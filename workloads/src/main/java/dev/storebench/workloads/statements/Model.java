package dev.storebench.workloads.statements;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One way to store an application's data, in one store's language.
 *
 * @param queries for each parameter that is drawn from the user's data
 */
public record Model(
    String name,
    List<Placed> setup,
    List<Loading> load,
    Map<String, Script> scripts,
    Map<String, Placed> queries)
    implements Serializable {
  public Script script(String operation) {
    return Objects.requireNonNull(scripts.get(operation));
  }
}
