package dev.storebench.servers;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Versions as numbers with dots between them. Null is a version that is unknown, or not asked. */
final class Versions {
  private static final Pattern NUMBERS = Pattern.compile("(?<![\\w.])v?(\\d+(?:\\.\\d+)*)");

  private Versions() {}

  /** The first version in a text such as {@code db version v8.0.4}. */
  static @Nullable String in(String text) {
    Matcher matcher = NUMBERS.matcher(text);
    return matcher.find() ? matcher.group(1) : null;
  }

  /**
   * By whole numbers: 8.0 fits 8.0.4 and a plain 8, but 1 does not fit 17. An unknown one fits
   * nothing.
   */
  static boolean fits(@Nullable String version, @Nullable String wanted) {
    return version != null && (wanted == null || (version + ".0.0.").startsWith(wanted + "."));
  }

  /** Older before newer, and an unknown one before all. */
  static int compare(@Nullable String one, @Nullable String other) {
    return Arrays.compare(numbers(one), numbers(other));
  }

  static BigInteger[] numbers(@Nullable String version) {
    return version == null
        ? new BigInteger[0]
        : Arrays.stream(version.split("\\.")).map(BigInteger::new).toArray(BigInteger[]::new);
  }

  static String named(String name, @Nullable String version) {
    return version == null ? name : name + " " + version;
  }
}
