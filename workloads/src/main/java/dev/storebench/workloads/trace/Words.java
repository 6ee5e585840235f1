package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Place;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

/** What traces call their columns, units and operations. */
final class Words {
  private static final String FILE = "words.yaml";
  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Section WORDS =
      new YamlReader(Map.of())
          .read(
              "words",
              Place.of(FILE),
              new InputStreamReader(
                  Objects.requireNonNull(Words.class.getResourceAsStream(FILE)),
                  StandardCharsets.UTF_8))
          .section("columns", "nanoseconds", "bytes", "operations");

  static final Map<String, Long> NANOSECONDS = meanings("nanoseconds", Long::parseLong);
  static final Map<String, Long> BYTES = meanings("bytes", Long::parseLong);
  static final Map<String, Operation> OPERATIONS =
      meanings("operations", name -> Operation.valueOf(name.toUpperCase(Locale.ROOT)));

  private Words() {}

  /** The names of a column, the likeliest first. */
  static List<String> column(String thing) {
    return WORDS.get("columns").orElseThrow().entries().stream()
        .filter(entry -> entry.key().equals(thing))
        .flatMap(entry -> entry.items().stream())
        .map(Value::text)
        .toList();
  }

  static String plain(String word) {
    return PUNCTUATION.matcher(word).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private static <T> Map<String, T> meanings(String key, Function<String, T> meaning) {
    Map<String, T> byWord = new HashMap<>();
    for (Value entry : WORDS.get(key).orElseThrow().entries()) {
      entry.items().forEach(word -> byWord.put(word.text(), meaning.apply(entry.key())));
    }
    return Map.copyOf(byWord);
  }
}
