package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.YcsbHash;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Spells a record's key as YCSB does: "user" and a decimal number. A key of a given size keeps as
 * much of "user" as leaves room for any number, and one too short for that counts in base 62.
 */
final class KeyWriter {
  private static final byte[] PREFIX = "user".getBytes(StandardCharsets.US_ASCII);
  private static final int MOST_DIGITS = 19;
  private static final long EIGHT_DIGITS = 100_000_000;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final byte[] BASE_62 =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
          .getBytes(StandardCharsets.US_ASCII);

  private final boolean words;
  private final boolean hashed;
  private final int padding;
  private final int size;

  KeyWriter(Keys keys) {
    words = keys.form() == Keys.Form.WORDS;
    hashed = keys.order() == Keys.Order.HASHED;
    padding = keys.padding();
    size = keys.size();
  }

  void write(long recordNumber, Bytes into) {
    if (words) {
      WordWriter.write(recordNumber, into);
      return;
    }
    if (size == 0) {
      long number = hashed ? YcsbHash.of(recordNumber) : recordNumber;
      decimal(number, PREFIX.length, PREFIX.length + Math.max(padding, digits(number)), into);
      return;
    }
    long number = hashed ? SplitMix.shuffle(recordNumber) : recordNumber;
    if (size > MOST_DIGITS) {
      decimal(number, Math.min(PREFIX.length, size - MOST_DIGITS), size, into);
    } else {
      base62(number, into.resize(size));
    }
  }

  /** Eight digits at a time, since a chain of divisions is slow; see KeyBenchmark. */
  private static void decimal(long number, int start, int end, Bytes into) {
    byte[] key = into.resize(end);
    long rest = number;
    int at = end;
    for (; at - start >= Long.BYTES; at -= Long.BYTES) {
      long upper = rest / EIGHT_DIGITS;
      WORDS.set(key, at - Long.BYTES, eightDigits(rest - upper * EIGHT_DIGITS));
      rest = upper;
    }
    for (int few = (int) rest; at > start; few /= 10) {
      key[--at] = (byte) ('0' + few % 10);
    }
    for (int i = 0; i < start; i++) {
      key[i] = PREFIX[i];
    }
  }

  /**
   * Splits a number into halves, quarters and digits side by side, the first in the lowest byte.
   */
  private static long eightDigits(long number) {
    long upper = number / 10_000;
    long fours = upper | ((number - upper * 10_000) << 32);
    // Multiplying and shifting divides by 100, and then by 10, within each part.
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long twos = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((twos * 103) >>> 10) & 0x000f000f000f000fL;
    return (tens | ((twos - 10 * tens) << 8)) + 0x3030303030303030L;
  }

  private void base62(long number, byte[] key) {
    key[0] = PREFIX[0];
    long rest = number;
    for (int at = size - 1; at > 0; at--) {
      key[at] = BASE_62[(int) (rest % BASE_62.length)];
      rest /= BASE_62.length;
    }
  }

  /** Counts down, since most hashes have all 19 digits. */
  private static int digits(long number) {
    int digits = MOST_DIGITS;
    for (long least = 1_000_000_000_000_000_000L; digits > 1 && number < least; least /= 10) {
      digits--;
    }
    return digits;
  }
}
