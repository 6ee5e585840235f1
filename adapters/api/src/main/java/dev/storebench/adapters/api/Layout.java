package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * The shape of a workload's data.
 *
 * @param fields the names of a record's fields: letters, digits and underscores
 * @param operations all that the workload will ask, so that a store pays for an index or the like
 *     only where it is needed. Reads, inserts and deletes by key must work in any case.
 */
public record Layout(List<String> fields, Set<Operation> operations) implements Serializable {
  public Layout {
    fields = List.copyOf(fields);
    operations = Set.copyOf(operations);
  }

  /** All fields of a record. */
  public Fields all() {
    return new Fields(0, fields.size());
  }
}
