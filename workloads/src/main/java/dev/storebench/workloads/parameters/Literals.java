package dev.storebench.workloads.parameters;

import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.workloads.csv.DecimalMark;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns written values into typed ones. A whole column is read in one spelling, which its clear
 * values decide for those that are not.
 *
 * @param mark as the user set it, or null
 * @param order as the user set it, or null
 * @param separator of the cells. Where it is a comma, a point is taken for a decimal point.
 */
record Literals(@Nullable DecimalMark mark, @Nullable DateOrder order, char separator) {
  private static final Pattern UUID_TEXT =
      Pattern.compile(
          "(?i)\\{?([\\da-f]{8})-?([\\da-f]{4})-?([\\da-f]{4})-?([\\da-f]{4})-?([\\da-f]{12})}?");

  private enum Written {
    TEXT,
    INTEGER,
    DECIMAL,
    BOOLEAN,
    TIME,
    UUID
  }

  /** One way to read a text. It gives null for a text that is not written that way. */
  private interface Spelling {
    @Nullable Object read(String text);
  }

  static Literals of(Section section, char separator) {
    return new Literals(
        section.get("decimal-mark").map(v -> v.choice(DecimalMark.class)).orElse(null),
        section.get("date-order").map(v -> v.choice(DateOrder.class)).orElse(null),
        separator);
  }

  static Type type(Value value) {
    return Type.valueOf(value.choice(Written.class).name());
  }

  /** A time that has only one reading. */
  static Instant time(Value value) {
    Instant dayFirst = DateOrder.DAY_FIRST.read(value.text().strip());
    Instant monthFirst = DateOrder.MONTH_FIRST.read(value.text().strip());
    Instant time = dayFirst == null ? monthFirst : dayFirst;
    if (time == null || (monthFirst != null && !monthFirst.equals(time))) {
      throw value.invalid(advice(Type.TIME));
    }
    return time;
  }

  /** Whether a text is a number, a time or a UUID, and so hardly a column's name. */
  static boolean isData(String text) {
    return uuid(text) != null
        || Arrays.stream(DecimalMark.values()).anyMatch(mark -> mark.read(text) != null)
        || Arrays.stream(DateOrder.values()).anyMatch(order -> order.read(text) != null);
  }

  /**
   * A value for each text. An empty one that is not of the type text becomes null.
   *
   * @param origin where each text stands, for errors
   */
  List<@Nullable Object> read(Type type, List<String> texts, IntFunction<Value> origin) {
    if (type == Type.TEXT) {
      return new ArrayList<>(texts);
    }
    List<List<@Nullable Object>> readings =
        spellings(type, texts).stream().map(spelling -> readAll(spelling, texts)).toList();
    int furthest = readings.stream().mapToInt(List::size).max().orElseThrow();
    if (furthest < texts.size()) {
      boolean readable =
          spellings(type, texts).stream()
              .anyMatch(s -> s.read(texts.get(furthest).strip()) != null);
      throw origin
          .apply(furthest)
          .invalid(readable ? "those before it are spelled another way. Use one" : advice(type));
    }
    List<List<@Nullable Object>> whole =
        readings.stream().filter(reading -> reading.size() == furthest).toList();
    for (int i = 0; whole.size() > 1 && i < furthest; i++) {
      if (!Objects.equals(whole.get(0).get(i), whole.get(1).get(i))) {
        throw origin
            .apply(i)
            .invalid(
                "it could be %s or %s. Give the parameter %s"
                    .formatted(
                        whole.get(0).get(i),
                        whole.get(1).get(i),
                        type == Type.TIME
                            ? "date-order: day-first or month-first"
                            : "decimal-mark: point or comma"));
      }
    }
    return whole.get(0);
  }

  /** Stops before the first text that is not so spelled. */
  private static List<@Nullable Object> readAll(Spelling spelling, List<String> texts) {
    List<@Nullable Object> values = new ArrayList<>(texts.size());
    for (String text : texts) {
      Object value = text.isBlank() ? null : spelling.read(text.strip());
      if (value == null && !text.isBlank()) {
        break;
      }
      values.add(value);
    }
    return values;
  }

  private List<Spelling> spellings(Type type, List<String> texts) {
    return switch (type) {
      case INTEGER -> marks(texts).<Spelling>map(m -> m::whole).toList();
      case DECIMAL -> marks(texts).<Spelling>map(m -> m::decimal).toList();
      case TIME ->
          (order == null ? Stream.of(DateOrder.values()) : Stream.of(order))
              .<Spelling>map(o -> o::read)
              .toList();
      case BOOLEAN -> List.of(Literals::truth);
      default -> List.of(Literals::uuid);
    };
  }

  private Stream<DecimalMark> marks(List<String> texts) {
    if (mark != null) {
      return Stream.of(mark);
    }
    boolean points =
        separator == ','
            && texts.stream().noneMatch(text -> text.contains(","))
            && texts.stream()
                .allMatch(t -> t.isBlank() || DecimalMark.POINT.read(t.strip()) != null);
    return points ? Stream.of(DecimalMark.POINT) : Stream.of(DecimalMark.values());
  }

  private static @Nullable Boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1" -> Boolean.TRUE;
      case "false", "f", "no", "n", "off", "0" -> Boolean.FALSE;
      default -> null;
    };
  }

  private static @Nullable UUID uuid(String text) {
    Matcher groups = UUID_TEXT.matcher(text);
    return groups.matches() ? UUID.fromString(groups.replaceFirst("$1-$2-$3-$4-$5")) : null;
  }

  private static String advice(Type type) {
    return switch (type) {
      case INTEGER -> "write a whole number of 64 bits in full, such as 1234, or use another type";
      case DECIMAL -> "write a number with no unit, such as 1234.5, or use another type";
      case TIME -> "write a time such as 2026-01-31 or 2026-01-31 14:30:00";
      case BOOLEAN -> "write true or false, or use another type";
      default -> "write a UUID of 32 hexadecimal digits, or use another type";
    };
  }
}
