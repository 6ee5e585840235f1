package dev.storebench.adapters.cassandra;

import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.ASCII;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.BIGINT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.BLOB;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.BOOLEAN;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.COUNTER;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.DATE;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.DECIMAL;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.DOUBLE;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.DURATION;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.FLOAT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.INET;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.INT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.SMALLINT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.TIME;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.TIMESTAMP;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.TIMEUUID;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.TINYINT;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.VARCHAR;
import static com.datastax.oss.protocol.internal.ProtocolConstants.DataType.VARINT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.data.CqlVector;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.MapType;
import com.datastax.oss.driver.api.core.type.SetType;
import com.datastax.oss.driver.api.core.type.TupleType;
import com.datastax.oss.driver.api.core.type.UserDefinedType;
import com.datastax.oss.driver.api.core.type.VectorType;
import com.datastax.oss.driver.shaded.guava.common.net.InetAddresses;
import com.datastax.oss.protocol.internal.ProtocolConstants;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a parameter's value into what the driver takes for a CQL type, and loses nothing. */
final class Coercion {
  /** A number that is written with a larger exponent would take long to spell out. */
  private static final int MOST_DIGITS = 1000;

  private static final int SHOWN_CHARACTERS = 60;
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance));

  private Coercion() {}

  /**
   * The value for a marker of this type.
   *
   * @throws IllegalArgumentException naming the value that does not fit
   */
  static @Nullable Object to(DataType type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (type instanceof VectorType vector) {
      List<Object> elements = elements(type, vector.getElementType(), value);
      require(elements.size() == vector.getDimensions(), type, value, "");
      return CqlVector.newInstance(elements);
    } else if (type instanceof ListType list) {
      return elements(type, list.getElementType(), value);
    } else if (type instanceof SetType set) {
      return new LinkedHashSet<>(elements(type, set.getElementType(), value));
    } else if (type instanceof MapType map) {
      return map(map, value);
    } else if (type instanceof TupleType tuple) {
      return tuple(tuple, value);
    } else if (type instanceof UserDefinedType udt) {
      return udt(udt, value);
    }
    try {
      return scalar(type, value);
    } catch (ArithmeticException
        | IllegalArgumentException
        | DateTimeException
        | JsonProcessingException e) {
      throw misfit(type, value, advice(type));
    }
  }

  private static Object scalar(DataType type, Object value) throws JsonProcessingException {
    return switch (type.getProtocolCode()) {
      case ASCII, VARCHAR -> text(value);
      case BIGINT, COUNTER -> value instanceof Long ? value : number(value).longValueExact();
      case INT -> number(value).intValueExact();
      case SMALLINT -> number(value).shortValueExact();
      case TINYINT -> number(value).byteValueExact();
      case VARINT -> number(value).toBigIntegerExact();
      case DECIMAL -> number(value);
      case DOUBLE -> value instanceof Double ? value : same(number(value).doubleValue(), value);
      case FLOAT -> same(number(value).floatValue(), value);
      case BOOLEAN -> truth(value);
      case TIMESTAMP -> instant(value);
      case DATE -> date(value);
      case TIME -> LocalTime.parse(value.toString().strip());
      case DURATION -> CqlDuration.from(value.toString().strip());
      case INET -> InetAddresses.forString(value.toString().strip());
      case ProtocolConstants.DataType.UUID, TIMEUUID -> uuid(type, value);
      case BLOB ->
          ByteBuffer.wrap(value instanceof byte[] bytes ? bytes : text(value).getBytes(UTF_8));
      default -> value;
    };
  }

  private static String advice(DataType type) {
    return switch (type.getProtocolCode()) {
      case FLOAT -> "; make the column a double";
      case DATE -> "; bind a day, which is midnight in UTC";
      case TIMESTAMP -> "; bind whole milliseconds, or text such as 2025-01-31T08:00:00Z";
      case TIMEUUID -> "; make the column a uuid, or write minTimeuuid(:time)";
      default -> "";
    };
  }

  private static String text(Object value) throws JsonProcessingException {
    check(!(value instanceof byte[]));
    return value instanceof List || value instanceof Map
        ? JSON.writeValueAsString(value)
        : value.toString();
  }

  private static BigDecimal number(Object value) {
    if (value instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    } else if (value instanceof Instant) {
      return BigDecimal.valueOf(instant(value).toEpochMilli());
    } else if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    BigDecimal number = new BigDecimal(value.toString().strip());
    check(Math.abs((long) number.scale()) <= MOST_DIGITS);
    return number;
  }

  /** The near number, if it is the value or is written as it: a float holds 0.1 in that sense. */
  private static Object same(Number near, Object value) {
    BigDecimal wanted = number(value);
    check(
        new BigDecimal(near.toString()).compareTo(wanted) == 0
            || new BigDecimal(near.doubleValue()).compareTo(wanted) == 0);
    return near;
  }

  private static boolean truth(Object value) {
    String text = value.toString().strip().toLowerCase(Locale.ROOT);
    check(List.of("true", "false", "1", "0").contains(text));
    return text.equals("true") || text.equals("1");
  }

  private static Instant instant(Object value) {
    Instant instant = value instanceof Instant given ? given : parsed(value.toString().strip());
    check(instant.equals(instant.truncatedTo(ChronoUnit.MILLIS)));
    return instant;
  }

  /** Milliseconds since 1970, or ISO 8601. Without an offset it is in UTC. */
  private static Instant parsed(String text) {
    if (text.matches("-?\\d+")) {
      return Instant.ofEpochMilli(Long.parseLong(text));
    }
    String iso = text.contains(":") ? text.replaceFirst(" ", "T") : text + "T00:00";
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
    return time instanceof LocalDateTime local
        ? local.toInstant(ZoneOffset.UTC)
        : Instant.from(time);
  }

  private static LocalDate date(Object value) {
    Instant instant = instant(value);
    check(instant.equals(instant.truncatedTo(ChronoUnit.DAYS)));
    return LocalDate.ofInstant(instant, ZoneOffset.UTC);
  }

  private static UUID uuid(DataType type, Object value) {
    // UUID.fromString would pad short groups.
    check(value instanceof UUID || UUID_TEXT.matcher(value.toString().strip()).matches());
    UUID uuid = value instanceof UUID given ? given : UUID.fromString(value.toString().strip());
    check(type.getProtocolCode() != TIMEUUID || uuid.version() == 1);
    return uuid;
  }

  private static List<Object> elements(DataType whole, DataType type, Object value) {
    // {} is an empty set as well as an empty map.
    if (value.equals(Map.of())) {
      return List.of();
    }
    if (!(value instanceof List<?> list)) {
      throw misfit(whole, value, "; bind a list, or write the parameter within brackets");
    }
    List<Object> elements = new ArrayList<>(list.size());
    list.forEach(each -> elements.add(element(whole, type, each)));
    return elements;
  }

  private static Object element(DataType whole, DataType type, @Nullable Object value) {
    Object element = to(type, value);
    if (element == null) {
      throw new IllegalArgumentException(whole.asCql(false, true) + " cannot hold a null");
    }
    return element;
  }

  private static Map<Object, Object> map(MapType type, Object value) {
    if (!(value instanceof Map<?, ?> given)) {
      throw misfit(type, value, "");
    }
    Map<Object, Object> map = new LinkedHashMap<>();
    given.forEach(
        (key, each) ->
            map.put(
                element(type, type.getKeyType(), key), element(type, type.getValueType(), each)));
    require(map.size() == given.size(), type, value, ": two of its keys are the same");
    return map;
  }

  private static Object tuple(TupleType type, Object value) {
    List<DataType> types = type.getComponentTypes();
    if (!(value instanceof List<?> list) || list.size() != types.size()) {
      throw misfit(type, value, "");
    }
    return type.newValue(
        IntStream.range(0, types.size()).mapToObj(at -> to(types.get(at), list.get(at))).toArray());
  }

  private static Object udt(UserDefinedType type, Object value) {
    if (!(value instanceof Map<?, ?> given)) {
      throw misfit(type, value, "");
    }
    @Nullable Object[] fields = new Object[type.getFieldNames().size()];
    for (Map.Entry<?, ?> field : given.entrySet()) {
      String name = String.valueOf(field.getKey());
      int exact = type.getFieldNames().indexOf(CqlIdentifier.fromInternal(name));
      int at =
          exact >= 0
              ? exact
              : type.getFieldNames()
                  .indexOf(CqlIdentifier.fromInternal(name.toLowerCase(Locale.ROOT)));
      require(at >= 0, type, value, ", which has no field " + name);
      require(fields[at] == null, type, value, ": two of its keys are the same");
      fields[at] = to(type.getFieldTypes().get(at), field.getValue());
    }
    return type.newValue(fields);
  }

  private static void check(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
  }

  private static void require(boolean fits, DataType type, Object value, String more) {
    if (!fits) {
      throw misfit(type, value, more);
    }
  }

  private static IllegalArgumentException misfit(DataType type, Object value, String more) {
    String text = value instanceof byte[] ? "a blob" : value.toString().replaceAll("\\s", " ");
    String shown =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    String name =
        type instanceof UserDefinedType udt ? udt.getName().asCql(true) : type.asCql(false, true);
    return new IllegalArgumentException(
        "%s does not fit %s%s"
            .formatted(value instanceof String ? '"' + shown + '"' : shown, name, more));
  }
}
