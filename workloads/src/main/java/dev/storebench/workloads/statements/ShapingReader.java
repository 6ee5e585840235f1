package dev.storebench.workloads.statements;

import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the keys of a statement that say what the client does to its rows. */
final class ShapingReader {
  static final List<String> KEYS =
      List.of("columns", "split", "unnest", "where", "select", "group-by", "order-by", "limit");

  private static final Pattern CONDITION =
      Pattern.compile("\\s*(\\w+)\\s*(<=|>=|<>|!=|==|<|>|=)\\s*('[^']*'|[^\\s']+)\\s*");
  private static final Pattern SORTING = Pattern.compile("(?i)\\s*(\\w+)(?:\\s+(asc|desc))?\\s*");

  private ShapingReader() {}

  static Shaping read(Section step) {
    return new Shaping(
        step.get("split").map(ShapingReader::separator).orElse(null),
        each(step, "columns", ShapingReader::column),
        step.get("unnest").map(ShapingReader::column).orElse(null),
        each(step, "where", ShapingReader::condition),
        each(step, "order-by", ShapingReader::sorting),
        each(step, "select", item -> item.text().startsWith(":") ? item.text() : column(item)),
        each(step, "group-by", ShapingReader::column),
        step.get("limit").map(limit -> (int) limit.count(1, 1_000_000)).orElse(0));
  }

  private static <T> List<T> each(Section step, String key, Function<Value, T> reader) {
    return step.get(key).stream().flatMap(list -> list.items().stream()).map(reader).toList();
  }

  private static String separator(Value value) {
    if (value.textOrEmpty().isEmpty()) {
      throw value.error("\"split\" has no separator. Write one in quotes, such as '|'.");
    }
    return value.textOrEmpty();
  }

  private static String column(Value value) {
    if (!value.text().matches("[^\\s,]+")) {
      throw value.invalid("write a column's name, or a list such as [id, volume]");
    }
    return value.text();
  }

  private static Shaping.Condition condition(Value value) {
    Matcher match = CONDITION.matcher(value.text());
    if (!match.matches()) {
      throw value.invalid("write one comparison, such as volume >= :least, or a list of them");
    }
    return new Shaping.Condition(
        match.group(1), match.group(2).replace("!=", "<>"), match.group(3).replace("'", ""));
  }

  private static Shaping.Sorting sorting(Value value) {
    Matcher match = SORTING.matcher(value.text());
    if (!match.matches()) {
      throw value.invalid("write a column, with desc for the largest first, or a list of them");
    }
    return new Shaping.Sorting(match.group(1), "desc".equalsIgnoreCase(match.group(2)));
  }
}
