package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.YcsbHash;
import java.nio.charset.StandardCharsets;

/**
 * Spells a record's key as YCSB does: "user" and a decimal number. A key of a given size keeps as
 * much of "user" as leaves room for any number, and one too short for that counts in base 62.
 */
final class KeyWriter {
  private static final byte[] PREFIX = "user".getBytes(StandardCharsets.US_ASCII);
  private static final int MOST_DIGITS = 19;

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

  private static void decimal(long number, int start, int end, Bytes into) {
    byte[] key = into.resize(end);
    long rest = number;
    // Two digits a step halves the chain of dependent divisions; see KeyBenchmark. An odd count
    // spills a zero into the prefix, which is therefore written last.
    for (int at = end; at > start; at -= 2) {
      int pair = (int) (rest % 100);
      rest /= 100;
      key[at - 1] = (byte) ('0' + pair % 10);
      key[at - 2] = (byte) ('0' + pair / 10);
    }
    System.arraycopy(PREFIX, 0, key, 0, start);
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
