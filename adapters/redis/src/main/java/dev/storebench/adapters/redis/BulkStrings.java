package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Turns values into the byte strings that Redis takes, and back. */
final class BulkStrings {
  /** Bytes that are no UTF-8, such as a bitmap's. As text they would not survive a write back. */
  record Binary(String hex) implements Serializable {
    @Override
    public String toString() {
      return "0x" + hex;
    }
  }

  private static final char UNDECODABLE = 0xFFFD;
  private static final JsonSerializer<Instant> MILLIS =
      (time, type, context) -> new JsonPrimitive(time.toEpochMilli());
  private static final Gson JSON =
      new GsonBuilder()
          .serializeNulls()
          .serializeSpecialFloatingPointValues()
          .disableHtmlEscaping()
          .registerTypeAdapter(Instant.class, MILLIS)
          .create();

  private BulkStrings() {}

  static byte[] of(Object value) {
    return value instanceof Binary binary
        ? HexFormat.of().parseHex(binary.hex())
        : text(value).getBytes(UTF_8);
  }

  /** The bytes from an offset on, as a {@code String} wherever that loses nothing. */
  static Object value(byte[] bytes, int from) {
    String text = new String(bytes, from, bytes.length - from, UTF_8);
    if (text.indexOf(UNDECODABLE) < 0) {
      return text;
    }
    byte[] again = text.getBytes(UTF_8);
    return Arrays.equals(again, 0, again.length, bytes, from, bytes.length)
        ? text
        : new Binary(HexFormat.of().formatHex(bytes, from, bytes.length));
  }

  static String text(Object value) {
    if (value instanceof Instant time) {
      return Long.toString(time.toEpochMilli());
    }
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    }
    if (value instanceof Double number) {
      if (Double.isFinite(number)) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
      }
      return number.isNaN() ? "nan" : number > 0 ? "inf" : "-inf";
    }
    return value instanceof List || value instanceof Map ? JSON.toJson(value) : value.toString();
  }
}
