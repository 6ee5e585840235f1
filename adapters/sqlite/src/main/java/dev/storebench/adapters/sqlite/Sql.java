package dev.storebench.adapters.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** The statements in {@code statements.sql}, each under a comment with its name. */
enum Sql {
  CREATE,
  READ,
  SCAN,
  INSERT,
  UPSERT,
  UPDATE,
  DELETE,
  DROP,
  OPTIMIZE,
  CHECKPOINT;

  private final String template = template(name().toLowerCase(Locale.ROOT));

  /** The statement for these fields of the target's table. Names need quotes, but no escapes. */
  String text(Target target, Fields fields) {
    List<String> columns =
        target.layout().fields().subList(fields.from(), fields.to()).stream()
            .map(name -> '"' + name + '"')
            .toList();
    return template
        .replace("{table}", '"' + target.namespace() + '"')
        .replace("{columns}", each(columns, "@"))
        .replace("{definitions}", each(columns, "@ BLOB"))
        .replace("{parameters}", each(columns, "?"))
        .replace("{assignments}", each(columns, "@ = ?"))
        .replace("{replacements}", each(columns, "@ = excluded.@"));
  }

  private static String each(List<String> columns, String pattern) {
    return columns.stream().map(column -> pattern.replace("@", column)).collect(joining(", "));
  }

  private static String template(String name) {
    try (InputStream in = requireNonNull(Sql.class.getResourceAsStream("statements.sql"))) {
      String all = new String(in.readAllBytes(), UTF_8);
      int start = all.indexOf('\n', all.indexOf("-- " + name));
      return all.substring(start, all.indexOf(';', start)).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
