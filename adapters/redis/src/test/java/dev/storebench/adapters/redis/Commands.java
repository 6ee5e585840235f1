package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Short ways to write statements and read their rows. */
final class Commands {
  private Commands() {}

  static Layout layout(Scope scope) {
    return new Layout(List.of("a"), Set.of(), false, scope);
  }

  static Bound bound(String line, Object... values) {
    return new Bound(new RedisLanguage().read(line).get(0), Arrays.asList(values));
  }

  static List<Bound> batch(String... lines) {
    return Arrays.stream(lines).map(line -> bound(line)).toList();
  }

  static List<Object> column(Rows rows) {
    return rows.values().stream().map(row -> row.get(0)).toList();
  }
}
