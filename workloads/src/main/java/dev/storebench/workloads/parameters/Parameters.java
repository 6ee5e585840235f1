package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Rows;
import dev.storebench.config.Section;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** A workload's declared parameters. */
public final class Parameters implements Serializable {
  private static final long serialVersionUID = 1;

  private Parameters() {}

  /** Reads {@code parameters} and {@code clock} from a workload's keys. */
  public static Parameters read(Section workload) {
    return new Parameters();
  }

  /**
   * All that a statement may name, such as {@code at}, {@code window.from}, {@code lines.id.all}.
   */
  public Set<String> references() {
    return Set.of();
  }

  /** The parameters that are lists, with their columns. */
  public Map<String, List<String>> lists() {
    return Map.of();
  }

  /** Whether no two requests of one operation share its value, loaded ones included. */
  public boolean isUnique(String reference) {
    return false;
  }

  /** How many values a key has. Empty for any other parameter. */
  public OptionalLong keyCount(String name, long records) {
    return OptionalLong.empty();
  }

  /**
   * The parameters that are drawn from a query. Their {@code query} key is the caller's to read.
   */
  public Set<String> queried() {
    return Set.of();
  }

  /**
   * The values.
   *
   * @param loaded the most requests that any one operation of the load has, and at least records
   * @param answers for each of {@link #queried()}, at least one row, in a repeatable order
   */
  public Draws draws(long records, long loaded, long seed, Map<String, Rows> answers) {
    throw new UnsupportedOperationException();
  }

  /** The keys that {@link #read} reads, as plain maps and text that need no relative path. */
  public Map<String, Object> toTree() {
    return Map.of();
  }
}
