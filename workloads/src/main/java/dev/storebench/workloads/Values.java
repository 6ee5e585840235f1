package dev.storebench.workloads;

import dev.storebench.config.Names;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a record holds.
 *
 * @param size the bytes in each field
 * @param compressible the share of those bytes that a compressor can remove
 * @param read the fields that a read or a scan asks for
 * @param update the fields that an update replaces
 */
public record Values(
    int fields,
    String fieldPrefix,
    SizeDistribution size,
    double compressible,
    Extent read,
    Extent update)
    implements Serializable {
  /** All of a record's fields, or one at random. */
  public enum Extent {
    ALL,
    ONE
  }

  Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("fields", fields);
    tree.put("field-prefix", fieldPrefix);
    tree.put("size", size.toTree());
    tree.put("compressible", compressible);
    tree.put("read", Names.of(read));
    tree.put("update", Names.of(update));
    return tree;
  }
}
