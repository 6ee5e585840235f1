package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Statements, their values and their rows in a frame. */
final class StatementCodec {
  private enum Type {
    NULL,
    TEXT,
    WHOLE,
    FRACTION,
    TRUTH,
    TIME,
    UUID,
    BYTES,
    LIST,
    MAP
  }

  private static final List<Type> TYPES = List.of(Type.values());

  private StatementCodec() {}

  static void put(Bound bound, Frame frame) {
    frame.putText(bound.statement().text());
    frame.putInt(bound.statement().line());
    frame.putInt(bound.statement().writes() ? 1 : 0);
    putList(bound.statement().parameters(), frame);
    putList(bound.values(), frame);
  }

  static Bound takeBound(Frame frame) {
    String text = frame.takeText();
    int line = frame.takeInt();
    boolean writes = frame.takeInt() == 1;
    return new Bound(new Statement(text, line, takeNames(frame), writes), takeList(frame));
  }

  static void put(Rows rows, Frame frame) {
    putList(rows.columns(), frame);
    frame.putInt(rows.values().size());
    rows.values().forEach(row -> putList(row, frame));
  }

  static Rows takeRows(Frame frame) {
    List<String> columns = takeNames(frame);
    List<List<@Nullable Object>> values = new ArrayList<>();
    for (int left = frame.takeInt(); left > 0; left--) {
      values.add(takeList(frame));
    }
    return new Rows(columns, values);
  }

  private static void putList(Collection<?> values, Frame frame) {
    frame.putInt(values.size());
    values.forEach(value -> putValue(value, frame));
  }

  private static List<@Nullable Object> takeList(Frame frame) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = frame.takeInt(); left > 0; left--) {
      values.add(takeValue(frame));
    }
    return values;
  }

  private static List<String> takeNames(Frame frame) {
    return takeList(frame).stream().map(String::valueOf).toList();
  }

  private static void putValue(@Nullable Object value, Frame frame) {
    if (value == null) {
      frame.putConstant(Type.NULL);
    } else if (value instanceof Long whole) {
      put(Type.WHOLE, whole, frame);
    } else if (value instanceof Double fraction) {
      put(Type.FRACTION, Double.doubleToLongBits(fraction), frame);
    } else if (value instanceof Boolean truth) {
      put(Type.TRUTH, truth ? 1 : 0, frame);
    } else if (value instanceof Instant time) {
      put(Type.TIME, time.toEpochMilli(), frame);
    } else if (value instanceof byte[] bytes) {
      frame.putConstant(Type.BYTES);
      frame.putBytes(bytes, 0, bytes.length);
    } else if (value instanceof List<?> list) {
      frame.putConstant(Type.LIST);
      putList(list, frame);
    } else if (value instanceof Map<?, ?> map) {
      frame.putConstant(Type.MAP);
      putList(map.keySet(), frame);
      putList(map.values(), frame);
    } else {
      frame.putConstant(value instanceof UUID ? Type.UUID : Type.TEXT);
      frame.putText(value.toString());
    }
  }

  private static void put(Type type, long bits, Frame frame) {
    frame.putConstant(type);
    frame.putLong(bits);
  }

  private static @Nullable Object takeValue(Frame frame) {
    return switch (frame.takeConstant(TYPES)) {
      case NULL -> null;
      case TEXT -> frame.takeText();
      case WHOLE -> Long.valueOf(frame.takeLong());
      case FRACTION -> Double.valueOf(Double.longBitsToDouble(frame.takeLong()));
      case TRUTH -> Boolean.valueOf(frame.takeLong() == 1);
      case TIME -> Instant.ofEpochMilli(frame.takeLong());
      case UUID -> UUID.fromString(frame.takeText());
      case BYTES -> {
        Bytes bytes = new Bytes();
        frame.takeBytes(bytes);
        yield bytes.toArray();
      }
      case LIST -> takeList(frame);
      case MAP -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        List<String> keys = takeNames(frame);
        Iterator<@Nullable Object> values = takeList(frame).iterator();
        keys.forEach(key -> map.put(key, values.next()));
        yield map;
      }
    };
  }
}
