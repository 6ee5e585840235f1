package dev.storebench.adapters.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The statements in {@code ycsb.sql}, each under a comment with its name. */
enum YcsbSql {
  CREATE,
  PROBE,
  READ,
  SCAN,
  INSERT,
  UPSERT,
  UPDATE,
  DELETE;

  private static final String PART = "(?:[A-Za-z_][\\w$]*|\"(?:[^\"]|\"\")+\")";

  /**
   * A table's name as SQL. What YCSB could put into its statements, with or without a schema, means
   * the same here. Any other text is the name itself.
   */
  static String quoted(String table) {
    if (!table.matches(PART + "(?:\\." + PART + ")?")) {
      return '"' + table.replace("\"", "\"\"") + '"';
    }
    return Pattern.compile(PART)
        .matcher(table)
        .results()
        .map(part -> part.group())
        .map(part -> part.startsWith("\"") ? part : '"' + part.toLowerCase(Locale.ROOT) + '"')
        .collect(joining("."));
  }

  /** The table comes last, so that no part of its name is taken for a placeholder. */
  String text(String quotedTable, List<String> fields) {
    return template()
        .replace("{columns}", each(fields, "@"))
        .replace("{definitions}", each(fields, "@ TEXT").toUpperCase(Locale.ROOT))
        .replace("{parameters}", each(fields, "?"))
        .replace("{assignments}", each(fields, "@ = ?"))
        .replace("{replacements}", each(fields, "@ = excluded.@"))
        .replace("{table}", quotedTable);
  }

  private static String each(List<String> fields, String pattern) {
    return String.join(", ", fields.stream().map(field -> pattern.replace("@", field)).toList());
  }

  private String template() {
    try (InputStream in = requireNonNull(YcsbSql.class.getResourceAsStream("ycsb.sql"))) {
      String heading = "-- " + name().toLowerCase(Locale.ROOT) + "\n";
      return new String(in.readAllBytes(), UTF_8).split(heading, 2)[1].split(";", 2)[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
