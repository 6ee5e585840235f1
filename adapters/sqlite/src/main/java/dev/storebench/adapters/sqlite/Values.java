package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.sql.Cells;
import dev.storebench.adapters.sql.Json;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Between the values of statements and SQLite's five types. */
final class Values {
  static final Cells CELLS =
      (row, column) -> {
        Object value = row.getObject(column);
        return value instanceof Integer small ? Long.valueOf(small.longValue()) : value;
      };

  private Values() {}

  static void bind(PreparedStatement statement, List<@Nullable Object> values)
      throws SQLException, StoreException {
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value instanceof Instant time) {
        statement.setLong(i + 1, time.toEpochMilli());
      } else if (value instanceof List || value instanceof Map) {
        statement.setString(i + 1, Json.write(value));
      } else {
        // The driver binds a boolean as 0 or 1, and a UUID as its text.
        statement.setObject(i + 1, value);
      }
    }
  }
}
