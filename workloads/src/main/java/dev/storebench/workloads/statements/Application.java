package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Scope;
import dev.storebench.workloads.parameters.Parameters;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What all models of a workload share: the requests, and how their answers are judged.
 *
 * @param mix each operation's weight, above 0, in the order written
 * @param answers only for the operations that the workload names
 */
public record Application(
    String name,
    Parameters parameters,
    Map<String, Double> mix,
    Map<String, Comparing> answers,
    List<Expectation> expectations,
    Scope scope)
    implements Serializable {
  /** How the answers of two pairs are compared. */
  public enum Comparing {
    /** The same rows in the same order. */
    ORDERED,
    /** The same rows. */
    UNORDERED,
    IGNORED
  }

  /** Whether the operation takes something away that it returns, as from a queue. */
  public boolean takes(String operation) {
    return expectations.stream()
        .anyMatch(one -> one.kind() == Expectation.Kind.TAKEN && one.readers().contains(operation));
  }
}
