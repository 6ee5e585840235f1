package dev.storebench.workloads.parameters;

import dev.storebench.workloads.distributions.SplitMix;
import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** 64 bits that stand for a value, and are the same in every JVM. */
final class Fingerprint {
  private Fingerprint() {}

  static long of(@Nullable Object value) {
    if (value instanceof Long number) {
      return number;
    }
    if (value instanceof Instant time) {
      // A store with no type for times answers a query with these milliseconds.
      return time.toEpochMilli();
    }
    if (value instanceof byte[] bytes) {
      return of(HexFormat.of().formatHex(bytes));
    }
    String text = String.valueOf(value);
    long bits = text.length();
    for (int i = 0; i < text.length(); i++) {
      bits = SplitMix.draw(bits, text.charAt(i));
    }
    return bits;
  }
}
