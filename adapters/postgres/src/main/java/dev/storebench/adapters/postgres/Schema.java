package dev.storebench.adapters.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Target;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One namespace's tables, and the statements on them. Every table is named with its schema, so that
 * none reaches a namesake further along the search path.
 */
final class Schema {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
  private static final Pattern TABLE =
      Pattern.compile("(storebench(?:_[a-z0-9]+)+_?)(?:__series|__counters|__note)?");

  private record Statement(Sql sql, Fields fields) {}

  private final Map<Statement, String> texts = new ConcurrentHashMap<>();
  private final Target target;
  private final Layout layout;
  private final String name;
  private final @Nullable String ycsbTable;

  /** The target's tables, in the PostgreSQL schema of that name. */
  Schema(Target target, String name) {
    this(target, name, null);
  }

  private Schema(Target target, String name, @Nullable String ycsbTable) {
    this.ycsbTable = ycsbTable;
    this.target = target;
    this.layout = target.layout();
    this.name = name;
  }

  /** For the profile and the size of one table of the user's, whose name is ready for SQL. */
  static Schema ofYcsb(Target target, String quotedTable) {
    return new Schema(target, "", quotedTable);
  }

  Sql persistence() {
    return ycsbTable == null ? Sql.PERSISTENCE : Sql.YCSB_PERSISTENCE;
  }

  Sql size() {
    return ycsbTable == null ? Sql.SIZE : Sql.YCSB_SIZE;
  }

  /** The namespace that a table would belong to if it were storebench's. */
  static Optional<String> namespaceOf(String table) {
    return Optional.of(TABLE.matcher(table)).filter(Matcher::matches).map(found -> found.group(1));
  }

  Layout layout() {
    return layout;
  }

  /** What makes the tables and indexes that the layout needs. */
  List<Sql> creation() {
    List<Sql> statements = new ArrayList<>(List.of(Sql.CREATE_RECORDS));
    if (layout.statements() == Scope.OWN) {
      statements.add(Sql.CREATE_SCHEMA);
    }
    if (layout.expires()) {
      statements.add(Sql.CREATE_EXPIRY_INDEX);
    }
    if (layout.has(Operation.Family.SERIES)) {
      statements.add(Sql.CREATE_SERIES);
    }
    if (layout.has(Operation.Family.COUNTERS)) {
      statements.add(Sql.CREATE_COUNTERS);
    }
    return statements;
  }

  String text(Sql sql) {
    return text(sql, layout.all());
  }

  String text(Sql sql, Fields fields) {
    return texts.computeIfAbsent(new Statement(sql, fields), this::fill);
  }

  /** Gives an insert or an upsert its parameters. */
  void bindRecord(PreparedStatement statement, Request request) throws SQLException {
    int last = bindValuesAndKey(statement, request, layout.all());
    if (layout.expires()) {
      statement.setInt(last + 1, request.ttlSeconds());
    }
  }

  /** Returns the number of parameters that it set. */
  static int bindValuesAndKey(PreparedStatement statement, Request request, Fields fields)
      throws SQLException {
    for (int i = 0; i < fields.count(); i++) {
      statement.setBytes(i + 1, request.value(fields.from() + i).toArray());
    }
    statement.setString(fields.count() + 1, request.key().toString());
    return fields.count() + 1;
  }

  static void bindItem(PreparedStatement statement, Request request) throws SQLException {
    statement.setString(1, request.key().toString());
    statement.setLong(2, request.timeMillis());
    statement.setLong(3, request.itemId());
    statement.setBytes(4, request.item().toArray());
  }

  private String fill(Statement statement) {
    String template =
        statement.sql().template().replaceAll("\\[([^]]*)]", layout.expires() ? "$1" : "");
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(found -> Matcher.quoteReplacement(value(found.group(1), statement.fields())));
  }

  private String value(String placeholder, Fields fields) {
    return switch (placeholder) {
      case "namespace" -> target.namespace();
      case "ycsb" -> HexFormat.of().formatHex(requireNonNull(ycsbTable).getBytes(UTF_8));
      case "records" -> table("");
      case "series", "counters", "note" -> table("__" + placeholder);
      case "unlogged" -> target.settings().durability() == Durability.NONE ? "UNLOGGED" : "";
      case "columns" -> each(fields, "@");
      case "definitions" -> each(fields, "@ bytea NOT NULL");
      case "parameters" -> each(fields, "?");
      case "assignments" -> each(fields, "@ = ?");
      case "given" -> each(fields, "@ = coalesce(?, @)");
      case "replacements" -> each(fields, "@ = excluded.@");
      default -> throw new IllegalArgumentException(placeholder);
    };
  }

  private String table(String suffix) {
    return quoted(name) + "." + quoted(target.namespace() + suffix);
  }

  private String each(Fields fields, String pattern) {
    return layout.fields().subList(fields.from(), fields.to()).stream()
        .map(field -> pattern.replace("@", quoted(field)))
        .collect(joining(", "));
  }

  private static String quoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
