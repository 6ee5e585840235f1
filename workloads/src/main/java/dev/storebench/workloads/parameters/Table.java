package dev.storebench.workloads.parameters;

import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongBinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row of a CSV file.
 *
 * @param columns by the part that refers to each
 * @param file its absolute path
 * @param sha256 of the names and values, so that saving the file another way changes nothing
 */
record Table(
    Map<String, Column> columns, int rows, Pick pick, String file, String sha256, long characters)
    implements Kind {
  /** A value for each row. */
  record Column(Type type, List<@Nullable Object> values) implements Serializable {}

  static Table read(Declaration declared) {
    Section section = declared.section();
    Pick pick = Pick.read(section);
    Map<String, Column> columns = TableReader.read(declared);
    String sha256 = sha256(columns);
    Optional<Value> expected = section.get("sha256");
    if (expected.isPresent() && !expected.get().text().equalsIgnoreCase(sha256)) {
      throw expected
          .get()
          .error(
              "the values in %s have changed since this was written. Restore them, or remove \"sha256\"."
                  .formatted(declared.head().written()));
    }
    return new Table(
        columns,
        Objects.requireNonNull(columns.get(WHOLE)).values().size(),
        pick,
        declared.head().path().toAbsolutePath().normalize().toString(),
        sha256,
        columns.values().stream()
            .flatMap(column -> column.values().stream())
            .mapToLong(value -> String.valueOf(value).length())
            .max()
            .orElse(0));
  }

  private static String sha256(Map<String, Column> columns) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new TreeMap<>(columns)
          .forEach(
              (name, column) -> {
                add(digest, name);
                column.values().forEach(value -> add(digest, value));
              });
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  private static void add(MessageDigest digest, @Nullable Object value) {
    // JDKs differ in the decimal text of some doubles.
    String text = value instanceof Double d ? Double.toHexString(d) : String.valueOf(value);
    digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public Map<String, Type> parts() {
    return columns.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, column -> column.getValue().type()));
  }

  @Override
  public @Nullable Object part(Object made, String part) {
    return Objects.requireNonNull(columns.get(part)).values().get((Integer) made);
  }

  @Override
  public boolean followsNumber() {
    return pick.followsNumber();
  }

  @Override
  public Generator generator(Setting setting) {
    LongBinaryOperator among = pick.among(rows);
    return (bits, request) -> (int) among.applyAsLong(bits, request.number());
  }
}
