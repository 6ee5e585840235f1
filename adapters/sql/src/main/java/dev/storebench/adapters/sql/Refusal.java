package dev.storebench.adapters.sql;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Statements that a store does not take, found in their {@link Parsed#outline()}. */
public final class Refusal {
  private final Pattern pattern;
  private final String reason;

  /** The reason says what to write, and may quote the pattern's first group as {@code %s}. */
  public Refusal(String pattern, String reason) {
    this.pattern = Pattern.compile(pattern);
    this.reason = reason;
  }

  /** The reason of the first refusal that applies. */
  public static Optional<String> first(List<Refusal> refusals, Parsed parsed) {
    for (Refusal refusal : refusals) {
      Matcher found = refusal.pattern.matcher(parsed.outline());
      if (found.find()) {
        return Optional.of(
            found.groupCount() == 0
                ? refusal.reason
                : refusal.reason.replace("%s", found.group(1)));
      }
    }
    return Optional.empty();
  }
}
