package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Rows;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.SplitMix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fresh draws of other parameters.
 *
 * @param plain whether an item is one value, and not a row
 * @param kept the reference that the list is a function of, which its rows do not draw afresh
 */
record ListOf(
    List<String> columns,
    List<Reference> sources,
    boolean plain,
    SizeDistribution size,
    boolean distinct,
    @Nullable Reference kept,
    long characters)
    implements Kind {
  private static final String ALL = ".all";
  private static final int MAX_SIZE = 100_000;

  /** So many repeats in a row end a distinct list early. */
  private static final int ATTEMPTS = 1000;

  static ListOf read(Declaration declared) {
    Value head = declared.head();
    if (head.isBlock() || head.items().isEmpty()) {
      throw head.error("list takes a parameter's name, or several. Write, say, list: [id, name]");
    }
    Reference of = declared.of();
    List<String> columns = new ArrayList<>();
    List<Reference> sources = new ArrayList<>();
    for (Value item : head.items()) {
      Reference source = declared.input(item);
      String column =
          head.isText() ? "value" : source.name().replaceFirst("^\\w+\\.(\\w+).*", "$1");
      if (columns.contains(column)) {
        throw item.invalid("the list already has a column \"" + column + "\"");
      }
      if (of != null) {
        requireFixed(source, of, item, new HashSet<>());
      }
      columns.add(column);
      sources.add(source);
    }
    Section section = declared.section();
    SizeDistribution size =
        Sizes.read(section.require("size", "[1, 5]"), v -> (int) v.count(0, MAX_SIZE));
    return new ListOf(
        List.copyOf(columns),
        List.copyOf(sources),
        head.isText(),
        size,
        section.get("distinct").map(Value::truth).orElse(false),
        sources.stream().anyMatch(source -> source.isSameAs(of)) ? null : of,
        size.max() * sources.stream().mapToLong(source -> source.characters() + 1).sum());
  }

  private static void requireFixed(Reference source, Reference of, Value item, Set<String> seen) {
    Parameter parameter = source.parameter();
    if (source.isSameAs(of) || !seen.add(parameter.name())) {
      return;
    }
    if (parameter.kind().followsNumber()) {
      throw item.invalid(
          "\"%s\" goes by the request's number, so \"of\" cannot fix the list. Remove one of them"
              .formatted(parameter.name()));
    }
    parameter.inputs().forEach(input -> requireFixed(input, of, item, seen));
  }

  @Override
  public Map<String, Type> parts() {
    Map<String, Type> parts = new HashMap<>(Map.of(WHOLE, Type.LIST));
    columns.forEach(column -> parts.put(column + ALL, Type.LIST));
    return parts;
  }

  @Override
  public Object part(Object made, String part) {
    List<List<@Nullable Object>> rows = ((Rows) made).values();
    if (!plain && part.equals(WHOLE)) {
      return rows.stream().map(this::named).toList();
    }
    int column = plain ? 0 : columns.indexOf(part.substring(0, part.length() - ALL.length()));
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    rows.forEach(row -> values.add(row.get(column)));
    return values;
  }

  private Map<String, @Nullable Object> named(List<@Nullable Object> row) {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    for (int i = 0; i < row.size(); i++) {
      named.put(columns.get(i), row.get(i));
    }
    return named;
  }

  @Override
  public Generator generator(Setting setting) {
    LongToIntFunction sizes = size.sampler();
    return (bits, request) -> {
      int wanted = sizes.applyAsInt(SplitMix.draw(bits, 0));
      List<List<@Nullable Object>> rows = new ArrayList<>(wanted);
      Set<@Nullable Object> seen = new HashSet<>();
      int repeats = 0;
      for (long attempt = 0; rows.size() < wanted && repeats < ATTEMPTS; attempt++) {
        RequestDraw row = request.row(bits, attempt);
        if (kept != null) {
          row.fix(kept, request.value(kept));
        }
        if (distinct && !seen.add(row.value(sources.get(0)))) {
          repeats++;
        } else {
          repeats = 0;
          List<@Nullable Object> values = new ArrayList<>(sources.size());
          sources.forEach(source -> values.add(row.value(source)));
          rows.add(values);
        }
      }
      return new Rows(columns, rows);
    };
  }
}
