package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Rows;
import dev.storebench.config.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row of a query's answer.
 *
 * @param columns the user's names for the answer's first columns
 */
record Queried(String name, List<String> columns, Pick pick, String where) implements Kind {
  static Queried read(Declaration declared) {
    return new Queried(
        declared.name(), declared.columns(), Pick.read(declared.section()), declared.where());
  }

  @Override
  public Map<String, Type> parts() {
    Map<String, Type> parts = new HashMap<>(Map.of(WHOLE, Type.UNKNOWN));
    columns.forEach(column -> parts.put(column, Type.UNKNOWN));
    return parts;
  }

  @Override
  public @Nullable Object part(Object made, String part) {
    return ((List<?>) made).get(part.equals(WHOLE) ? 0 : columns.indexOf(part));
  }

  @Override
  public boolean followsNumber() {
    return pick.followsNumber();
  }

  @Override
  public Generator generator(Setting setting) {
    List<List<@Nullable Object>> rows = setting.answers().getOrDefault(name, Rows.NONE).values();
    if (rows.isEmpty()) {
      throw new InputException(where + " has nothing to draw from: its query returned no row.");
    }
    int width = rows.stream().mapToInt(List::size).min().orElseThrow();
    if (width < Math.max(1, columns.size())) {
      throw new InputException(
          "%s needs %d columns, and its query returned %d. Change the query or \"columns\"."
              .formatted(where, Math.max(1, columns.size()), width));
    }
    LongBinaryOperator among = pick.among(rows.size());
    return (bits, request) -> rows.get((int) among.applyAsLong(bits, request.number()));
  }
}
