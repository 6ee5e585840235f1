package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.workloads.distributions.YcsbHash;
import java.nio.charset.StandardCharsets;

/** Spells a record's key as YCSB does: "user" and a decimal number. */
final class KeyWriter {
  private static final byte[] PREFIX = "user".getBytes(StandardCharsets.US_ASCII);
  private static final int MOST_DIGITS = 19;

  private final boolean hashed;
  private final int padding;

  KeyWriter(Keys keys) {
    hashed = keys.order() == Keys.Order.HASHED;
    padding = keys.padding();
  }

  void write(long recordNumber, Bytes into) {
    long rest = hashed ? YcsbHash.of(recordNumber) : recordNumber;
    int end = PREFIX.length + Math.max(padding, digits(rest));
    byte[] key = into.resize(end);
    // Two digits a step halves the chain of dependent divisions; see KeyBenchmark. An odd count
    // spills a zero into the prefix, which is therefore written last.
    for (int at = end; at > PREFIX.length; at -= 2) {
      int pair = (int) (rest % 100);
      rest /= 100;
      key[at - 1] = (byte) ('0' + pair % 10);
      key[at - 2] = (byte) ('0' + pair / 10);
    }
    System.arraycopy(PREFIX, 0, key, 0, PREFIX.length);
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
