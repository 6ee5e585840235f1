package dev.storebench.workloads;

import dev.storebench.config.Names;
import dev.storebench.config.Units;
import dev.storebench.workloads.distributions.KeyDistribution;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How records are named and chosen.
 *
 * @param movement null for a hot set that stays
 * @param padding the fewest digits in a key; shorter numbers get leading zeros
 * @param size the bytes in every key; 0 for as many as its number needs
 */
public record Keys(
    KeyDistribution distribution,
    @Nullable Movement movement,
    Form form,
    Order order,
    int padding,
    int size)
    implements Serializable {
  /** The fewest bytes that tell any two record numbers apart. */
  public static final int LEAST_SIZE = 12;

  public static final int MOST_SIZE = 1000;

  /** Whether a key is "user" and a number, or a made-up word. */
  public enum Form {
    NUMBERS,
    WORDS
  }

  /** Whether a key holds a hash of the record's number, or the number itself. */
  public enum Order {
    HASHED,
    ORDERED
  }

  /** Such as "zipf(1.2) keys of 20 bytes". */
  String summary() {
    return distribution.label()
        + (distribution instanceof KeyDistribution.Zipf zipf ? "(" + zipf.exponent() + ")" : "")
        + (form == Form.WORDS ? " words" : " keys")
        + (size == 0 ? "" : " of " + size + " bytes")
        + (movement == null ? "" : "; " + movement.summary());
  }

  Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("distribution", distribution.label());
    tree.putAll(new TreeMap<>(distribution.parameters()));
    if (movement != null) {
      tree.put("moves-every", Units.format(movement.every()));
      tree.put("moves-by", Units.formatShare(movement.by()));
    }
    if (form == Form.WORDS) {
      tree.put("form", Names.of(form));
      return tree;
    }
    tree.put("order", Names.of(order));
    if (size == 0) {
      tree.put("padding", padding);
    } else {
      tree.put("size", size);
    }
    return tree;
  }
}
