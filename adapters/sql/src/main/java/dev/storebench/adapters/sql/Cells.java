package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.Rows;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a store's columns become the values of {@link Rows}. */
public interface Cells {
  /** The value in the current row. Columns count from 1. */
  @Nullable Object value(ResultSet row, int column) throws SQLException;

  /** Fetches every row, and closes the result. */
  default Rows fetch(ResultSet result) throws SQLException {
    try (result) {
      ResultSetMetaData shape = result.getMetaData();
      int width = shape.getColumnCount();
      List<String> columns = new ArrayList<>(width);
      for (int column = 1; column <= width; column++) {
        columns.add(shape.getColumnLabel(column));
      }
      List<List<@Nullable Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
          row.add(value(result, column));
        }
        rows.add(row);
      }
      return new Rows(columns, rows);
    }
  }
}
