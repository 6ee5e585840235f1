package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.StoreException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the client does to a statement's rows, where an application would have to. It is part of the
 * request's time. Each component is empty or null if unused.
 *
 * @param split cuts each value into the {@code columns}, or into rows if there is at most one
 * @param columns new names. A single column of values is dealt into rows of this many
 * @param unnest a column of lists, to give a row for each item
 * @param select columns, and references with their colon
 * @param groupBy the other columns are added up
 * @param limit 0 for none
 */
record Shaping(
    @Nullable String split,
    List<String> columns,
    @Nullable String unnest,
    List<Condition> where,
    List<Sorting> orderBy,
    List<String> select,
    List<String> groupBy,
    int limit)
    implements Serializable {
  /** The value of a reference while the statement ran for the given time, counted from 0. */
  interface Resolver {
    @Nullable Object value(String reference, int turn) throws StoreException;
  }

  /**
   * Such as {@code volume >= :least}.
   *
   * @param operator one or two of the characters {@code < = >}
   * @param operand a reference with its colon, or plain text
   */
  record Condition(String column, String operator, String operand) implements Serializable {
    boolean holds(@Nullable Object value, @Nullable Object other) {
      return value != null
          && other != null
          && operator.indexOf("<=>".charAt(Integer.signum(Cells.compare(value, other)) + 1)) >= 0;
    }
  }

  record Sorting(String column, boolean descending) implements Serializable {}

  /** Stores differ in the letter case that they give to names. */
  static int column(Rows rows, String name) throws StoreException {
    for (int column = 0; column < rows.columns().size(); column++) {
      if (rows.columns().get(column).equalsIgnoreCase(name)) {
        return column;
      }
    }
    throw Errors.misfit(
        "the answer has no column \"%s\". It has: %s."
            .formatted(name, String.join(", ", rows.columns())));
  }

  /** The references that it names, without their colons. */
  Stream<String> references() {
    return Stream.concat(where.stream().map(Condition::operand), select.stream())
        .filter(text -> text.startsWith(":"))
        .map(text -> text.substring(1));
  }

  /** Takes the answer of each time that the statement ran. */
  Rows apply(List<Rows> answers, Resolver resolver) throws StoreException {
    List<Rows> parts = new ArrayList<>(answers.size());
    for (int turn = 0; turn < answers.size(); turn++) {
      Rows rows = unnested(renamed(answers.get(turn)));
      if (!rows.values().isEmpty()) {
        parts.add(withReferences(filtered(rows, resolver, turn), resolver, turn));
      }
    }
    Rows rows = parts.size() == 1 ? parts.get(0) : Tables.joined(parts);
    if (rows.values().isEmpty()) {
      return Rows.NONE;
    }
    if (groupBy.isEmpty()) {
      return Tables.only(limited(sorted(rows)), select);
    }
    return limited(sorted(Tables.summed(Tables.only(rows, select), groupBy)));
  }

  private Rows renamed(Rows rows) throws StoreException {
    if (rows.values().isEmpty() || (split == null && columns.isEmpty())) {
      return rows;
    }
    if (split == null && columns.size() == rows.columns().size()) {
      return new Rows(columns, rows.values());
    }
    if (rows.columns().size() != 1) {
      throw Errors.misfit(
          "the answer has %d columns, which \"columns\" or \"split\" does not fit."
              .formatted(rows.columns().size()));
    }
    List<String> names = columns.isEmpty() ? rows.columns() : columns;
    return Tables.dealt(
        split == null
            ? rows.values().stream().map(row -> row.get(0)).toList()
            : pieces(rows, split, names.size()),
        names);
  }

  private static List<Object> pieces(Rows rows, String separator, int width) {
    List<Object> pieces = new ArrayList<>();
    for (List<@Nullable Object> row : rows.values()) {
      String text = Objects.toString(row.get(0), "");
      int start = 0;
      while (start <= text.length() && !text.isEmpty()) {
        int found = text.indexOf(separator, start);
        int end = found < 0 ? text.length() : found;
        if (end > start || width > 1) {
          pieces.add(text.substring(start, end));
        }
        start = end + separator.length();
      }
    }
    return pieces;
  }

  private Rows unnested(Rows rows) throws StoreException {
    return unnest == null || rows.values().isEmpty() ? rows : Tables.unnested(rows, unnest);
  }

  private Rows filtered(Rows rows, Resolver resolver, int turn) throws StoreException {
    List<List<@Nullable Object>> kept = rows.values();
    for (Condition condition : where) {
      int column = column(rows, condition.column());
      String operand = condition.operand();
      Object other = operand.startsWith(":") ? resolver.value(operand.substring(1), turn) : operand;
      kept = kept.stream().filter(row -> condition.holds(row.get(column), other)).toList();
    }
    return new Rows(rows.columns(), kept);
  }

  private Rows withReferences(Rows rows, Resolver resolver, int turn) throws StoreException {
    Rows wider = rows;
    for (String name : select) {
      if (name.startsWith(":")) {
        wider = Tables.with(wider, name, resolver.value(name.substring(1), turn));
      }
    }
    return wider;
  }

  private Rows sorted(Rows rows) throws StoreException {
    if (orderBy.isEmpty()) {
      return rows;
    }
    List<List<@Nullable Object>> sorted = new ArrayList<>(rows.values());
    // The sort is stable, so the first key goes last.
    for (int key = orderBy.size() - 1; key >= 0; key--) {
      Sorting sorting = orderBy.get(key);
      int column = column(rows, sorting.column());
      int sign = sorting.descending() ? -1 : 1;
      sorted.sort((left, right) -> sign * Cells.compare(left.get(column), right.get(column)));
    }
    return new Rows(rows.columns(), sorted);
  }

  private Rows limited(Rows rows) {
    return limit == 0 || rows.values().size() <= limit
        ? rows
        : new Rows(rows.columns(), rows.values().subList(0, limit));
  }
}
