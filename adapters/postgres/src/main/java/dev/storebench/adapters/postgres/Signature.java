package dev.storebench.adapters.postgres;

import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The types of a statement's parameters. The server infers them from the columns that they meet, so
 * that any value which fits its column binds, and can use the column's index. Where the statement
 * leaves a type open, it is that of the value.
 */
record Signature(List<String> types) {
  /** The SQLSTATEs that stating a type may mend. */
  private static final Set<String> UNCLEAR =
      Set.of("42P18", "42P08", "42725", "42883", "42804", "42809", "42846");

  /** The values whose types are stated, in each attempt. */
  private static final List<Predicate<Object>> ATTEMPTS =
      List.of(
          value -> false,
          Signature::isFilledList,
          value -> isFilledList(value) || value instanceof Instant,
          value -> !(value instanceof String || value.equals(List.of())),
          value -> !(value instanceof String),
          value -> !value.equals(List.of()),
          value -> true);

  /** Runs nothing, and leaves an open transaction as it was. */
  static Signature ask(Connection connection, String sql, List<@Nullable Object> sample)
      throws SQLException {
    SQLException telling = null;
    for (Predicate<Object> stated : ATTEMPTS) {
      List<@Nullable String> own = new ArrayList<>();
      sample.forEach(
          value -> own.add(value != null && stated.test(value) ? Arguments.typeOf(value) : null));
      try {
        return refine(connection, sql, sample, describe(connection, sql, own));
      } catch (SQLException e) {
        if (!isUnclear(e)) {
          throw e;
        }
        // A complaint that a type is open says less than any that follows it.
        if (telling == null || Set.of("42P18", "42725").contains(telling.getSQLState())) {
          telling = e;
        }
      }
    }
    throw Objects.requireNonNull(telling);
  }

  /** The server also says text where it has no clue, as in {@code SELECT :n}. */
  private static Signature refine(
      Connection connection, String sql, List<@Nullable Object> sample, List<String> inferred)
      throws SQLException {
    List<String> types = inferred;
    for (int i = 0; i < sample.size(); i++) {
      Object value = sample.get(i);
      boolean textual = value instanceof String || value instanceof List || value instanceof Map;
      boolean guessed =
          types.get(i).equals("text")
              || Arguments.needsServersSpelling(value, types.get(i))
              || (value instanceof Instant && types.get(i).equals("interval"));
      if (value != null && !textual && guessed) {
        List<@Nullable String> tried = new ArrayList<>(types);
        tried.set(i, Arguments.typeOf(value));
        try {
          types = describe(connection, sql, tried);
        } catch (SQLException e) {
          if (!isUnclear(e)) {
            throw e;
          }
        }
      }
    }
    return new Signature(types);
  }

  private static boolean isFilledList(Object value) {
    return value instanceof List<?> list && !list.isEmpty();
  }

  static boolean isUnclear(SQLException error) {
    return UNCLEAR.contains(Objects.toString(error.getSQLState(), ""));
  }

  private static List<String> describe(
      Connection connection, String sql, List<@Nullable String> stated) throws SQLException {
    Savepoint before = connection.getAutoCommit() ? null : connection.setSavepoint();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < stated.size(); i++) {
        statement.setNull(i + 1, Types.OTHER, stated.get(i));
      }
      ParameterMetaData parameters = statement.getParameterMetaData();
      List<String> types = new ArrayList<>();
      for (int i = 0; i < stated.size(); i++) {
        types.add(parameters.getParameterTypeName(i + 1));
      }
      return types;
    } finally {
      if (before != null && !connection.isClosed()) {
        connection.rollback(before);
        connection.releaseSavepoint(before);
      }
    }
  }
}
