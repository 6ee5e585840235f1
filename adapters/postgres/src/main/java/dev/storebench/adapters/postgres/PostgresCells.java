package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.sql.Cells;
import dev.storebench.adapters.sql.Json;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;

/** PostgreSQL's types as those of {@link Rows}. A type that none fits comes as its text. */
final class PostgresCells implements Cells {
  /** By the JDBC type, since a type's name costs the driver a query. */
  @Override
  public @Nullable Object value(ResultSet row, int column) throws SQLException {
    return switch (row.getMetaData().getColumnType(column)) {
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          instant(row.getObject(column, OffsetDateTime.class));
      case Types.DATE -> midnight(row.getObject(column, LocalDate.class));
      case Types.ARRAY -> list(row.getArray(column));
      case Types.TIME, Types.SQLXML -> row.getString(column);
      default -> plain(row.getObject(column));
    };
  }

  private @Nullable List<@Nullable Object> list(@Nullable Array array) throws SQLException {
    if (array == null) {
      return null;
    }
    try (ResultSet elements = array.getResultSet()) {
      List<@Nullable Object> list = new ArrayList<>();
      while (elements.next()) {
        list.add(value(elements, 2));
      }
      return list;
    }
  }

  private static @Nullable Instant instant(@Nullable OffsetDateTime time) {
    return time == null ? null : time.toInstant();
  }

  private static @Nullable Instant midnight(@Nullable LocalDate day) {
    return day == null ? null : day.atStartOfDay(ZoneOffset.UTC).toInstant();
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Integer number) {
      return number.longValue();
    }
    if (value instanceof Float number) {
      return Double.valueOf(number.toString());
    }
    if (value instanceof BigDecimal number) {
      return numeric(number);
    }
    if (value instanceof PGobject other) {
      String text = other.getValue();
      return text != null && Arguments.isJson(other.getType()) ? Json.read(text) : text;
    }
    return value;
  }

  private static Object numeric(BigDecimal number) {
    if (number.stripTrailingZeros().scale() > 0) {
      return number.doubleValue();
    }
    return number.toBigInteger().bitLength() < Long.SIZE ? (Object) number.longValue() : number;
  }
}
