package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the shapes in which Redis answers. */
final class Replies {
  private Replies() {}

  static String text(@Nullable Object reply) {
    return new String((byte[]) requireNonNull(reply), UTF_8);
  }

  /** A map's names and values in turn, as RESP2 sends them. RESP3 sends pairs. */
  static List<?> flat(@Nullable Object reply) {
    List<?> items = (List<?>) requireNonNull(reply);
    if (items.isEmpty() || items.get(0) instanceof byte[]) {
      return items;
    }
    List<Object> flat = new ArrayList<>();
    for (Object item : items) {
      flat.add(((Map.Entry<?, ?>) item).getKey());
      flat.add(((Map.Entry<?, ?>) item).getValue());
    }
    return flat;
  }

  /** The entries of a map whose values are text. */
  static Map<String, String> fields(@Nullable Object reply) {
    List<?> flat = flat(reply);
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i + 1 < flat.size(); i += 2) {
      if (flat.get(i + 1) instanceof byte[] value) {
        fields.put(text(flat.get(i)), text(value));
      }
    }
    return fields;
  }

  /** The {@code name:value} lines of INFO and its like. */
  static Map<String, String> lines(@Nullable Object reply) {
    Map<String, String> lines = new HashMap<>();
    text(reply)
        .lines()
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> lines.put(pair[0], pair[1]));
    return lines;
  }
}
