package dev.storebench.workloads;

import dev.storebench.config.Names;
import dev.storebench.workloads.distributions.KeyDistribution;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * How records are named and chosen.
 *
 * @param padding the fewest digits in a key; shorter numbers get leading zeros
 * @param size the bytes in every key; 0 for as many as its number needs
 */
public record Keys(KeyDistribution distribution, Order order, int padding, int size)
    implements Serializable {
  /** The fewest bytes that tell any two record numbers apart. */
  public static final int LEAST_SIZE = 12;

  /** Whether a key holds a hash of the record's number, or the number itself. */
  public enum Order {
    HASHED,
    ORDERED
  }

  Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("distribution", distribution.label());
    tree.putAll(new TreeMap<>(distribution.parameters()));
    tree.put("order", Names.of(order));
    if (size == 0) {
      tree.put("padding", padding);
    } else {
      tree.put("size", size);
    }
    return tree;
  }
}
