package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the references in one request stand for: its parameters, and the answers named so far. */
final class Bindings {
  private final Inputs inputs;
  private final Map<String, Rows> named;

  Bindings(Inputs inputs) {
    this.inputs = inputs;
    named = new HashMap<>(inputs.lists());
  }

  void name(String name, Rows rows) {
    named.put(name, rows);
  }

  /** The step's statement: once, or once for each row that it goes through. */
  List<Bound> bind(Step step) throws StoreException {
    Statement statement = step.placed().statement();
    int times = step.each() == null ? 1 : rowsOf(step.each()).values().size();
    List<Bound> all = new ArrayList<>(times);
    for (int turn = 0; turn < times; turn++) {
      List<@Nullable Object> values = new ArrayList<>(statement.parameters().size());
      for (String reference : statement.parameters()) {
        values.add(value(reference, step, turn));
      }
      all.add(new Bound(statement, values));
    }
    return all;
  }

  /** The step's statement before any has run. What no parameter gives is null. */
  Bound sample(Step step) throws StoreException {
    Statement statement = step.placed().statement();
    List<@Nullable Object> values = new ArrayList<>();
    for (String reference : statement.parameters()) {
      boolean known =
          inputs.values().containsKey(reference)
              || named.containsKey(reference.replaceFirst("\\..*", ""));
      values.add(known ? value(reference, step, 0) : null);
    }
    return new Bound(statement, values);
  }

  /** Outside its own {@code each}, a column of an answer is that of its first row. */
  @Nullable Object value(String reference, Step step, int turn) throws StoreException {
    if (inputs.values().containsKey(reference)) {
      return inputs.values().get(reference);
    }
    String[] parts = reference.split("\\.", -1);
    Rows rows = rowsOf(parts[0]);
    if (rows.values().isEmpty()) {
      return parts.length == 2 || reference.endsWith(".sum") ? null : List.of();
    }
    if (parts.length == 1) {
      return rows.values().stream().map(row -> asMap(rows.columns(), row)).toList();
    }
    int column;
    try {
      column = Shaping.column(rows, parts[1]);
    } catch (StoreException e) {
      throw step.placed().blame(e);
    }
    if (parts.length == 2) {
      return rows.values().get(parts[0].equals(step.each()) ? turn : 0).get(column);
    }
    List<@Nullable Object> all = new ArrayList<>();
    rows.values().forEach(row -> all.add(row.get(column)));
    if (parts[2].equals("all")) {
      return all;
    }
    Object sum = null;
    for (Object value : all) {
      sum = Tables.sum(sum, value, parts[1]);
    }
    return sum;
  }

  private Rows rowsOf(String name) {
    return Objects.requireNonNull(named.get(name));
  }

  private static Map<String, @Nullable Object> asMap(
      List<String> columns, List<@Nullable Object> row) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      map.put(columns.get(column), row.get(column));
    }
    return map;
  }
}
