package dev.storebench.results.raw;

import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A store and a data model: what trials are grouped by, and what a report compares.
 *
 * @param store the store's name: the user's own text
 * @param model null for a portable workload
 */
public record Pair(String store, @Nullable String model) implements Comparable<Pair> {
  private static final Comparator<Pair> ORDER =
      Comparator.comparing(Pair::store)
          .thenComparing(pair -> Objects.requireNonNullElse(pair.model(), ""));

  /** Such as "postgres / joins", or the store's name alone. */
  public String label() {
    return model == null ? store : store + " / " + model;
  }

  @Override
  public int compareTo(Pair other) {
    return ORDER.compare(this, other);
  }
}
