package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import java.util.Map;
import java.util.regex.Pattern;

/** The statements of statements.cql, by the name in the comment above each. */
final class Cql {
  private static final Map<String, String> TEMPLATES =
      Pattern.compile("-- (\\S+)\\s+([^;]+);")
          .matcher(Resources.text("statements.cql"))
          .results()
          .collect(toUnmodifiableMap(found -> found.group(1), found -> found.group(2)));

  private Cql() {}

  static String text(String name) {
    return text(name, Map.of());
  }

  static String text(String name, Map<String, ?> placeholders) {
    return Resources.filled(requireNonNull(TEMPLATES.get(name), name), placeholders);
  }

  /** A statement whose only placeholder is its table. */
  static String on(String table, String name) {
    return text(name, Map.of("table", table));
  }

  static String identifier(String name) {
    return CqlIdentifier.fromInternal(name).asCql(false);
  }
}
