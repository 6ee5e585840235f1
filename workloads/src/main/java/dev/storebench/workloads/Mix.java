package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The operations of a workload, by weight. Those of weight 0 are left out. */
public record Mix(Map<Operation, Double> weights) implements Serializable {
  public Mix {
    Map<Operation, Double> used = new EnumMap<>(Operation.class);
    used.putAll(weights);
    used.values().removeIf(weight -> weight == 0);
    weights = Collections.unmodifiableMap(used);
  }

  public boolean has(Operation operation) {
    return weights.containsKey(operation);
  }

  public boolean has(Operation.Family family) {
    return weights.keySet().stream().anyMatch(operation -> operation.family() == family);
  }

  /** The operation's share of all requests, from 0 to 1. */
  public double share(Operation operation) {
    return weights.getOrDefault(operation, 0.0)
        / weights.values().stream().mapToDouble(weight -> weight).sum();
  }

  /** Whether inserts keep up with deletes, which can then leave the loaded records alone. */
  boolean deletesItsInserts() {
    return has(Operation.DELETE) && share(Operation.INSERT) >= share(Operation.DELETE);
  }

  /** Such as "95% read, 5% update". */
  String summary() {
    return weights.keySet().stream()
        .map(operation -> percent(share(operation)) + " " + operation.label())
        .collect(Collectors.joining(", "));
  }

  Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    weights.forEach((operation, weight) -> tree.put(operation.label(), weight));
    return tree;
  }

  /** Such as "12.5%". */
  public static String percent(double share) {
    return new BigDecimal(share * 100, new MathContext(4)).stripTrailingZeros().toPlainString()
        + "%";
  }
}
