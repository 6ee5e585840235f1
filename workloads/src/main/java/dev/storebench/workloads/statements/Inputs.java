package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Rows;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters that one request's statements name, made before its time starts. */
public record Inputs(Map<String, @Nullable Object> values, Map<String, Rows> lists) {
  /** Such as "cart = 17, item = 204". Equal inputs give equal text. */
  public String describe() {
    Map<String, String> texts = new TreeMap<>();
    values.forEach(
        (name, value) ->
            texts.put(name, value instanceof Instant time ? time.toString() : Cells.text(value)));
    lists.forEach((name, rows) -> texts.putIfAbsent(name, Cells.text(rows.values())));
    return texts.isEmpty()
        ? "no parameters"
        : texts.entrySet().stream()
            .map(entry -> entry.getKey() + " = " + entry.getValue())
            .collect(Collectors.joining(", "));
  }
}
