package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.sql.Json;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGobject;

/** Binds values as PostgreSQL's types. The server refuses a value that its type cannot hold. */
final class Arguments {
  private static final Set<String> WHOLE = Set.of("int2", "int4", "int8");
  private static final Set<String> FRACTIONAL = Set.of("numeric", "float4", "float8");
  private static final Set<String> TIMES = Set.of("timestamptz", "timestamp", "date");
  private static final Set<String> TEXTS = Set.of("text", "varchar", "bpchar");
  private static final Map<Class<?>, String> OWN_TYPES =
      Map.of(
          Long.class, "int8",
          Double.class, "float8",
          BigDecimal.class, "numeric",
          Boolean.class, "bool",
          Instant.class, "timestamptz",
          UUID.class, "uuid",
          byte[].class, "bytea");

  private Arguments() {}

  /** The type that suits a value by itself. The name of an array's starts with an underscore. */
  static String typeOf(Object value) {
    if (value instanceof List<?> list) {
      String element =
          list.stream().filter(Objects::nonNull).findFirst().map(Arguments::typeOf).orElse("text");
      return element.equals("jsonb") || element.startsWith("_") ? element : "_" + element;
    }
    return value instanceof Map ? "jsonb" : OWN_TYPES.getOrDefault(value.getClass(), "text");
  }

  static void bind(PreparedStatement statement, int index, @Nullable Object given, String type)
      throws SQLException, StoreException {
    Object value = given == null ? null : converted(given, type);
    if (value == null) {
      statement.setNull(index, Types.OTHER, type);
    } else if (value instanceof Long number && WHOLE.contains(type)) {
      // A number too large for its column then matches no row, and cannot be stored.
      if (type.equals("int2") && number == number.shortValue()) {
        statement.setShort(index, number.shortValue());
      } else if (!type.equals("int8") && number == number.intValue()) {
        statement.setInt(index, number.intValue());
      } else {
        statement.setLong(index, number);
      }
    } else if (value instanceof byte[] bytes) {
      statement.setBytes(index, bytes);
    } else {
      PGobject typed = new PGobject();
      typed.setType(type);
      typed.setValue(text(value, type));
      statement.setObject(index, typed);
    }
  }

  private static Object converted(Object value, String type) {
    if (WHOLE.contains(type) || FRACTIONAL.contains(type)) {
      if (value instanceof Instant time) {
        return time.toEpochMilli();
      }
      if (value instanceof Boolean flag) {
        return flag ? 1L : 0L;
      }
      if (value instanceof Double real && real == real.longValue() && Math.abs(real) < 0x1p53) {
        return real.longValue();
      }
    } else if (value instanceof Long millis && TIMES.contains(type)) {
      return Instant.ofEpochMilli(millis);
    } else if (value instanceof String text && type.equals("bytea")) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    return value;
  }

  private static String text(Object value, String type) throws StoreException {
    if (value instanceof String text) {
      return text;
    }
    if (needsServersSpelling(value, type)) {
      throw StoreException.failed(
          "refused",
          ("%1$s would be bound as text, and miss the same value in another spelling; cast the"
                  + " parameter, as in :name::%2$s, or :name::%2$s::text to meet a text column")
              .formatted(value, typeOf(value)),
          null);
    }
    if (value instanceof List<?> list && type.startsWith("_")) {
      return array(list, type.substring(1));
    }
    if (value instanceof List || value instanceof Map || isJson(type)) {
      return Json.write(value);
    }
    return value instanceof byte[] bytes
        ? "\\x" + HexFormat.of().formatHex(bytes)
        : value.toString();
  }

  private static String array(List<?> elements, String type) throws StoreException {
    StringJoiner array = new StringJoiner(",", "{", "}");
    for (Object element : elements) {
      if (element == null) {
        array.add("NULL");
      } else if (element instanceof List<?> inner && !isJson(type)) {
        array.add(array(inner, type));
      } else {
        String text = text(converted(element, type), type);
        array.add('"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
      }
    }
    return array.toString();
  }

  /**
   * A time or a fraction has many texts. The server writes its own when it assigns one to a text
   * column, so no other may be bound.
   */
  static boolean needsServersSpelling(@Nullable Object value, String type) {
    return (value instanceof Instant || value instanceof Double) && TEXTS.contains(type);
  }

  static boolean isJson(String type) {
    return type.equals("json") || type.equals("jsonb");
  }
}
