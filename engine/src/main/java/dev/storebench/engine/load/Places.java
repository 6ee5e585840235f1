package dev.storebench.engine.load;

import dev.storebench.adapters.api.Operation;
import java.util.List;

/** Where each of a source's operations stands in {@link Demand#operations}. */
@SuppressWarnings("EnumOrdinal") // RecordingBenchmark: an array is the cheapest map.
final class Places {
  private final int[] places = new int[Operation.values().length];

  Places(Source source) {
    List<Operation> inOrder = source.operations().stream().sorted().toList();
    inOrder.forEach(operation -> places[operation.ordinal()] = inOrder.indexOf(operation));
  }

  int of(Operation operation) {
    return places[operation.ordinal()];
  }
}
