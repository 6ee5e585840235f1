package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.StoreException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rearranges rows. */
final class Tables {
  private Tables() {}

  /** The rows of all, under the columns of any. Documents need not have the same fields. */
  static Rows joined(List<Rows> parts) {
    List<String> columns =
        parts.stream().flatMap(part -> part.columns().stream()).distinct().toList();
    if (parts.stream().allMatch(part -> part.columns().equals(parts.get(0).columns()))) {
      return new Rows(
          parts.isEmpty() ? columns : parts.get(0).columns(),
          parts.stream().flatMap(part -> part.values().stream()).toList());
    }
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (Rows part : parts) {
      int[] places = columns.stream().mapToInt(part.columns()::indexOf).toArray();
      part.values().forEach(row -> values.add(picked(row, places)));
    }
    return new Rows(columns, values);
  }

  /** Consecutive values as rows. */
  static Rows dealt(List<? extends @Nullable Object> flat, List<String> columns)
      throws StoreException {
    if (flat.size() % columns.size() != 0) {
      throw Errors.misfit(
          "the answer has %d values, which do not fill rows of %d columns."
              .formatted(flat.size(), columns.size()));
    }
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (int start = 0; start < flat.size(); start += columns.size()) {
      values.add(new ArrayList<>(flat.subList(start, start + columns.size())));
    }
    return new Rows(columns, values);
  }

  /**
   * A row for each item of a column's lists. The fields of an item that has some become columns.
   */
  static Rows unnested(Rows rows, String name) throws StoreException {
    int column = Shaping.column(rows, name);
    List<Rows> parts = new ArrayList<>();
    for (List<@Nullable Object> row : rows.values()) {
      if (!(Objects.requireNonNullElse(row.get(column), List.of()) instanceof List<?> items)) {
        throw Errors.misfit("the column \"" + name + "\" holds no list to unnest.");
      }
      for (Object item : items) {
        Map<?, ?> fields =
            item instanceof Map<?, ?> map ? map : Collections.singletonMap(name, item);
        List<String> columns = new ArrayList<>(rows.columns());
        List<@Nullable Object> values = new ArrayList<>(row);
        columns.remove(column);
        values.remove(column);
        columns.addAll(column, fields.keySet().stream().map(String::valueOf).toList());
        values.addAll(column, fields.values());
        parts.add(new Rows(columns, List.of(values)));
      }
    }
    return joined(parts);
  }

  static Rows with(Rows rows, String name, @Nullable Object value) {
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (List<@Nullable Object> row : rows.values()) {
      List<@Nullable Object> wider = new ArrayList<>(row);
      wider.add(value);
      values.add(wider);
    }
    return new Rows(Stream.concat(rows.columns().stream(), Stream.of(name)).toList(), values);
  }

  /**
   * The named columns, or all if none is named. A reference's column is called by its last part.
   */
  static Rows only(Rows rows, List<String> names) throws StoreException {
    if (names.isEmpty()) {
      return rows;
    }
    int[] places = places(rows, names);
    return new Rows(
        names.stream()
            .map(
                name ->
                    name.startsWith(":")
                        ? name.substring(Math.max(0, name.lastIndexOf('.')) + 1)
                        : name)
            .toList(),
        rows.values().stream().map(row -> picked(row, places)).toList());
  }

  /** A row for each value of the keys, with the sums of the other columns. */
  static Rows summed(Rows rows, List<String> keys) throws StoreException {
    int[] places = places(rows, keys);
    int[] others =
        IntStream.range(0, rows.columns().size())
            .filter(column -> IntStream.of(places).noneMatch(key -> key == column))
            .toArray();
    Map<List<@Nullable Object>, List<@Nullable Object>> groups = new LinkedHashMap<>();
    for (List<@Nullable Object> row : rows.values()) {
      List<@Nullable Object> sums = groups.get(picked(row, places));
      if (sums == null) {
        groups.put(picked(row, places), new ArrayList<>(row));
        continue;
      }
      for (int column : others) {
        sums.set(column, sum(sums.get(column), row.get(column), rows.columns().get(column)));
      }
    }
    return new Rows(rows.columns(), List.copyOf(groups.values()));
  }

  /** Whole numbers give a Long while it fits, also as text. Null adds nothing. */
  static @Nullable Object sum(@Nullable Object left, @Nullable Object right, String column)
      throws StoreException {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    if (left instanceof Long first && right instanceof Long second && !overflows(first, second)) {
      return first + second;
    }
    BigDecimal first = Cells.number(left);
    BigDecimal second = Cells.number(right);
    if (first == null || second == null) {
      throw Errors.misfit("the column \"" + column + "\" holds no numbers to add.");
    }
    BigDecimal sum = first.add(second);
    if (sum.scale() <= 0 && sum.toBigInteger().bitLength() < Long.SIZE) {
      return sum.longValue();
    }
    return sum.doubleValue();
  }

  private static boolean overflows(long first, long second) {
    return second > 0 ? first > Long.MAX_VALUE - second : first < Long.MIN_VALUE - second;
  }

  private static int[] places(Rows rows, List<String> names) throws StoreException {
    int[] places = new int[names.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = Shaping.column(rows, names.get(i));
    }
    return places;
  }

  private static List<@Nullable Object> picked(List<@Nullable Object> row, int[] places) {
    List<@Nullable Object> values = new ArrayList<>(places.length);
    for (int place : places) {
      values.add(place < 0 ? null : row.get(place));
    }
    return values;
  }
}
