package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;

/** Values as YCSB has them: text, since its bindings keep no other bytes. */
public final class YcsbValues {
  private static final int PRINTABLE = '~' - ' ' + 1;

  private YcsbValues() {}

  /** Turns random bytes into random printable ASCII. */
  public static void makePrintable(Bytes value) {
    byte[] bytes = value.array();
    for (int at = 0; at < value.length(); at++) {
      bytes[at] = (byte) (' ' + (((bytes[at] & 0xff) * PRINTABLE) >> Byte.SIZE));
    }
  }

  /**
   * The value under {@code dataintegrity}: key and field, and then again and again the hash code of
   * the text so far, all joined by colons and cut to size.
   */
  public static String determined(String key, String field, int size) {
    StringBuilder text = new StringBuilder(key).append(':').append(field);
    int hash = 0;
    int hashed = 0;
    while (text.length() < size) {
      text.append(':');
      while (hashed < text.length()) {
        hash = 31 * hash + text.charAt(hashed++);
      }
      text.append(hash);
    }
    return text.substring(0, size);
  }
}
