package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/**
 * An operation as results know it: a portable one, or one of the user's own.
 *
 * @param writes whether it changes data. Recovery is judged apart for reads and for writes
 */
public record NamedOperation(String name, boolean writes) implements Serializable {
  /** Portable operations, in the order of their constants. */
  public static List<NamedOperation> of(Collection<Operation> operations) {
    return operations.stream()
        .sorted()
        .map(one -> new NamedOperation(one.label(), one.writes()))
        .toList();
  }
}
