package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.YcsbHash;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Spells a record's key as YCSB does: "user" and a decimal number. A key of a given size keeps as
 * much of "user" as leaves room for any number, and one too short for that counts in base 62.
 */
final class KeyWriter {
  private static final byte[] PREFIX = "user".getBytes(StandardCharsets.US_ASCII);
  private static final int MOST_DIGITS = 19;
  private static final int FOUR_DIGITS = 10_000;
  private static final int[] FOURS =
      IntStream.range(0, FOUR_DIGITS).map(KeyWriter::fourDigits).toArray();
  private static final long EIGHT_DIGITS = 100_000_000;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  // All but one hash in a thousand have 17 digits or more.
  private static final long LEAST_LONG = EIGHT_DIGITS * EIGHT_DIGITS;
  private static final int LEAST_LONG_DIGITS = 17;

  /** The prefix and what comes before the last 16 digits as a word, with its length on top. */
  private static final long[] HEADS =
      LongStream.rangeClosed(0, Long.MAX_VALUE / LEAST_LONG).map(KeyWriter::head).toArray();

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
      if (number >= LEAST_LONG && padding <= LEAST_LONG_DIGITS) {
        longDecimal(number, into);
      } else {
        decimal(number, PREFIX.length, PREFIX.length + Math.max(padding, digits(number)), into);
      }
      return;
    }
    long number = hashed ? SplitMix.shuffle(recordNumber) : recordNumber;
    if (size > MOST_DIGITS) {
      decimal(number, Math.min(PREFIX.length, size - MOST_DIGITS), size, into);
    } else {
      base62(number, into.resize(size));
    }
  }

  private static long head(long number) {
    byte[] text = ("user" + number).getBytes(StandardCharsets.US_ASCII);
    return (long) WORDS.get(Arrays.copyOf(text, Long.BYTES), 0) | ((long) text.length << 56);
  }

  /** Three words, with no branch on the number of digits. */
  private static void longDecimal(long number, Bytes into) {
    long top = number / LEAST_LONG;
    long upper = number / EIGHT_DIGITS;
    long head = HEADS[(int) top];
    int at = (int) (head >>> 56);
    byte[] key = into.resize(at + 2 * Long.BYTES);
    WORDS.set(key, 0, head);
    WORDS.set(key, at, eightDigits(upper - top * EIGHT_DIGITS));
    WORDS.set(key, at + Long.BYTES, eightDigits(number - upper * EIGHT_DIGITS));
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

  /** The first digit is in the lowest byte. */
  private static long eightDigits(long number) {
    int upper = (int) number / FOUR_DIGITS;
    return FOURS[upper] | ((long) FOURS[(int) number - upper * FOUR_DIGITS] << Integer.SIZE);
  }

  private static int fourDigits(int number) {
    return 0x30303030
        + ((number / 1000)
            | ((number / 100 % 10) << 8)
            | ((number / 10 % 10) << 16)
            | ((number % 10) << 24));
  }

  private void base62(long number, byte[] key) {
    key[0] = PREFIX[0];
    long rest = number;
    for (int at = size - 1; at > 0; at--) {
      key[at] = BASE_62[(int) (rest % BASE_62.length)];
      rest /= BASE_62.length;
    }
  }

  private static int digits(long number) {
    int digits = MOST_DIGITS;
    for (long least = 1_000_000_000_000_000_000L; digits > 1 && number < least; least /= 10) {
      digits--;
    }
    return digits;
  }
}
