package dev.storebench.workloads.parameters;

import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.WeightReader;
import dev.storebench.workloads.distributions.Weights;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of a few given values, each with a positive weight. */
record Choice(List<Object> options, List<Double> weights, Type type) implements Kind {
  static Choice read(Declaration declared) {
    Value head = declared.head();
    List<Value> written = head.items();
    List<Double> weights = Collections.nCopies(written.size(), 1.0);
    if (head.isBlock()) {
      Map<Value, Double> weighted = WeightReader.weights(head, "a choice", option -> option);
      written = List.copyOf(weighted.keySet());
      weights = List.copyOf(weighted.values());
    } else if (head.isText() || written.isEmpty()) {
      throw head.error("choice takes a list or weights. Write [a, b] or {a: 3, b: 1}.");
    }
    Type type = declared.section().get("type").map(Literals::type).orElse(Type.TEXT);
    List<String> texts =
        written.stream().map(type == Type.TEXT ? Value::textOrEmpty : Value::text).toList();
    List<@Nullable Object> options =
        Literals.of(declared.section(), ',').read(type, texts, written::get);
    return new Choice(options.stream().map(Objects::requireNonNull).toList(), weights, type);
  }

  @Override
  public Map<String, Type> parts() {
    return Map.of(WHOLE, type);
  }

  @Override
  public long characters() {
    return options.stream().mapToLong(option -> option.toString().length()).max().orElse(0);
  }

  @Override
  public Generator generator(Setting setting) {
    Weights among = new Weights(weights.stream().mapToDouble(weight -> weight).toArray());
    return (bits, request) -> options.get(among.choose(bits));
  }
}
