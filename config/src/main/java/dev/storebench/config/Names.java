package dev.storebench.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Matches the names that users type against those that exist. */
public final class Names {
  /** Comparing two names takes the product of their lengths, so longer ones get no suggestion. */
  private static final int LONGEST_COMPARED = 200;

  private Names() {}

  /** A name in lower case with hyphens, so that {@code Max_In_Flight} is {@code max-in-flight}. */
  public static String normal(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** How a constant is written in suites and results. */
  public static String of(Enum<?> constant) {
    return normal(constant.name());
  }

  /** The known name that was probably meant, if any is close enough. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    String typed = normal(name);
    if (typed.length() > LONGEST_COMPARED) {
      return Optional.empty();
    }
    return known.stream()
        .filter(candidate -> candidate.length() <= LONGEST_COMPARED)
        .min(Comparator.comparingInt(candidate -> distance(typed, candidate)))
        .filter(nearest -> distance(typed, nearest) <= Math.max(2, typed.length() / 3));
  }

  /** Says that a name is unknown, and offers the nearest one or else all of them. */
  public static String unknown(String what, String name, Collection<String> known) {
    String advice =
        nearest(name, known)
            .map(nearest -> "Did you mean \"" + nearest + "\"?")
            .orElse("Write one of: " + String.join(", ", known) + ".");
    return "unknown " + what + " \"" + name + "\". " + advice;
  }

  private static int distance(String typed, String candidate) {
    return new DamerauLevenshteinDistance(null).apply(typed, normal(candidate));
  }
}
