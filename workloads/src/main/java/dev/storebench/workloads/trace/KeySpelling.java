package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Spells a trace's keys so that every store takes them, and no two become one. Most stay as they
 * are. A character is written as in a URL if it is not printable ASCII or would need quotes in CSV,
 * and so is the first of a key that starts like the probe's, an adapter's own or a formula.
 */
final class KeySpelling {
  /** Within what PostgreSQL can index. */
  static final int MOST_BYTES = 2048;

  private static final char[] PROBE = "probe".toCharArray();
  private static final String NEVER_FIRST = ":$=+-@";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private KeySpelling() {}

  /** A key that is shorter than {@code leastBytes} is padded. */
  static void write(char[] text, int from, int length, int leastBytes, Bytes into) {
    boolean reserved =
        NEVER_FIRST.indexOf(text[from]) >= 0
            || Arrays.equals(
                text, from, from + Math.min(length, PROBE.length), PROBE, 0, PROBE.length);
    byte[] key = into.resize(Math.max(length, leastBytes));
    boolean plain = !reserved;
    for (int i = 0; i < length; i++) {
      plain &= isPlain(text[from + i]);
      key[i] = (byte) text[from + i];
    }
    int end = length;
    if (!plain) {
      byte[] escaped = escaped(new String(text, from, length), reserved);
      end = escaped.length;
      key = into.resize(Math.max(end, leastBytes));
      System.arraycopy(escaped, 0, key, 0, end);
    }
    if (end < leastBytes) {
      // No escape looks like this, so padding joins no two keys.
      key[end] = '%';
      Arrays.fill(key, end + 1, leastBytes, (byte) '_');
    }
  }

  private static byte[] escaped(String key, boolean reserved) {
    StringBuilder spelled = new StringBuilder();
    for (byte b : key.getBytes(StandardCharsets.UTF_8)) {
      if (isPlain(b) && !(reserved && spelled.isEmpty())) {
        spelled.append((char) b);
      } else {
        spelled.append('%').append(HEX.toHexDigits(b));
      }
    }
    return spelled.toString().getBytes(StandardCharsets.US_ASCII);
  }

  private static boolean isPlain(int c) {
    return c >= ' ' && c <= '~' && c != '%' && c != ',' && c != '"';
  }
}
