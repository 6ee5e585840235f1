package dev.storebench.workloads;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How items are spread over series. Their times follow a clock of their own, on which an average
 * series gains one item a second, so a range costs the same at any rate.
 *
 * @param window the newest seconds of that clock that a range covers
 * @param limit the most items that a range returns
 */
public record Series(long count, int window, int limit) implements Serializable {
  static final Series DEFAULT = new Series(1000, 100, 1000);

  /** The start of 2020. */
  private static final long FIRST_MILLIS = 1_577_836_800_000L;

  static long millisOf(long second) {
    return FIRST_MILLIS + second * 1000;
  }

  /** How many of the loaded items are in one series. They fill its first seconds. */
  long loadedIn(long series, long loaded) {
    return (loaded - series + count - 1) / count;
  }

  Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("count", count);
    tree.put("window", window);
    tree.put("limit", limit);
    return tree;
  }
}
