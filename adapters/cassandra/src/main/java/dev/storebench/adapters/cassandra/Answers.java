package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.data.ByteUtils;
import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.data.GettableByIndex;
import com.datastax.oss.driver.api.core.data.TupleValue;
import com.datastax.oss.driver.api.core.data.UdtValue;
import com.datastax.oss.driver.shaded.guava.common.net.InetAddresses;
import dev.storebench.adapters.api.Rows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the driver's rows into {@link Rows}, whose values {@link Coercion} can bind again. */
final class Answers {
  private Answers() {}

  /** The declared columns serve where there is no row. */
  static Rows of(List<Row> rows, ColumnDefinitions declared) {
    ColumnDefinitions columns = rows.isEmpty() ? declared : rows.get(0).getColumnDefinitions();
    if (columns.size() == 0) {
      return Rows.NONE;
    }
    List<String> names = new ArrayList<>(columns.size());
    columns.forEach(column -> names.add(column.getName().asInternal()));
    return new Rows(names, rows.stream().map(Answers::values).toList());
  }

  private static List<@Nullable Object> values(GettableByIndex row) {
    List<@Nullable Object> values = new ArrayList<>(row.size());
    for (int at = 0; at < row.size(); at++) {
      values.add(plain(row.getObject(at)));
    }
    return values;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Float single) {
      // Widening would turn 0.1 into 0.10000000149.
      return Double.valueOf(single.toString());
    } else if (value instanceof BigInteger whole) {
      return number(new BigDecimal(whole));
    } else if (value instanceof BigDecimal decimal) {
      return number(decimal);
    } else if (value instanceof LocalDate date) {
      return date.atStartOfDay(ZoneOffset.UTC).toInstant();
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof CqlDuration) {
      return value.toString();
    } else if (value instanceof InetAddress address) {
      return InetAddresses.toAddrString(address);
    } else if (value instanceof ByteBuffer blob) {
      return ByteUtils.getArray(blob);
    } else if (value instanceof TupleValue tuple) {
      return values(tuple);
    } else if (value instanceof UdtValue udt) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (int at = 0; at < udt.size(); at++) {
        fields.put(udt.getType().getFieldNames().get(at).asInternal(), plain(udt.getObject(at)));
      }
      return fields;
    } else if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach((key, each) -> entries.put(name(plain(key)), plain(each)));
      return entries;
    } else if (value instanceof Iterable<?> elements) {
      List<@Nullable Object> list = new ArrayList<>();
      elements.forEach(each -> list.add(plain(each)));
      return list;
    }
    return value;
  }

  private static String name(@Nullable Object key) {
    return key instanceof byte[] bytes ? ByteUtils.toHexString(bytes) : String.valueOf(key);
  }

  private static Object number(BigDecimal number) {
    if (BigDecimal.valueOf(number.longValue()).compareTo(number) == 0) {
      return number.longValue();
    }
    double near = number.doubleValue();
    boolean fits = Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(number) == 0;
    return fits ? Double.valueOf(near) : number;
  }
}
