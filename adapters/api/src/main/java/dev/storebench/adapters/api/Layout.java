package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * The shape of a workload's data.
 *
 * @param fields the names of a record's fields: letters, digits and underscores
 * @param operations all that the workload will ask, so that a store pays for an index or the like
 *     only where it is needed. Reads, inserts, upserts and deletes by key must work in any case.
 * @param expires whether any request will have a {@link Request#ttlSeconds()}
 * @param statements what the workload's own statements may touch
 */
public record Layout(
    List<String> fields, Set<Operation> operations, boolean expires, Scope statements)
    implements Serializable {
  public Layout {
    fields = List.copyOf(fields);
    operations = Set.copyOf(operations);
  }

  /** A layout without statements. */
  public Layout(List<String> fields, Set<Operation> operations, boolean expires) {
    this(fields, operations, expires, Scope.NONE);
  }

  /** A layout without statements, in which nothing expires. */
  public Layout(List<String> fields, Set<Operation> operations) {
    this(fields, operations, false);
  }

  /** Whether any of the operations is of this family. */
  public boolean has(Operation.Family family) {
    return operations.stream().anyMatch(operation -> operation.family() == family);
  }

  /** All fields of a record. */
  public Fields all() {
    return new Fields(0, fields.size());
  }
}
