package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Scope;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.workloads.Reading;
import dev.storebench.workloads.distributions.WeightReader;
import dev.storebench.workloads.parameters.Parameters;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a workload of the user's own statements. */
public final class ApplicationReader {
  /** A workload with any of these keys is one of statements. */
  public static final List<String> OWN_KEYS =
      List.of("models", "parameters", "clock", "load", "answers", "expect", "data", "allow-writes");

  private static final List<String> KEYS =
      Stream.concat(Stream.of("name", "extends", "mix", "records", "rate"), OWN_KEYS.stream())
          .toList();

  /** Keys of a model's block, and of a suite's {@code require}. */
  private static final Set<String> RESERVED =
      Set.of("setup", "load", "p99", "throughput", "recovery", "lost");

  private static final int MOST_OPERATIONS = 50;

  private enum Data {
    OWN,
    EXISTING
  }

  private ApplicationReader() {}

  public static Reading read(Value block, String defaultName) {
    Section keys = block.section(KEYS);
    Parameters parameters = Parameters.read(keys);
    Scope scope = scope(keys);
    Application application =
        new Application(
            keys.get("name").map(name -> name.text().strip()).orElse(defaultName),
            parameters,
            mix(keys.require("mix", "{add: 20, show: 80}")),
            entries(keys, "answers").stream()
                .collect(
                    Collectors.toMap(
                        ApplicationReader::name,
                        entry -> entry.choice(Application.Comparing.class),
                        (first, second) -> second)),
            entries(keys, "expect").stream()
                .map(entry -> Expectation.read(entry, parameters))
                .toList(),
            scope);
    if (scope.existing() && !application.expectations().isEmpty()) {
      throw keys.require("expect", "")
          .error(
              "with \"data: existing\" there is no telling what was there before. Remove \"expect\".");
    }
    ModelReader models = new ModelReader(application, keys);
    for (Value entry : entries(keys, "answers")) {
      if (!models.knows(name(entry))) {
        throw entry.error(Names.unknown("operation", entry.key(), application.mix().keySet()));
      }
    }
    for (Expectation expected : application.expectations()) {
      for (String reader : expected.readers()) {
        if (!models.knows(reader)) {
          throw new InputException(
              "%s: no model has the operation \"%s\". Add it.".formatted(expected.place(), reader));
        }
      }
    }
    return new Reading(
        new StatementWorkload(application, models, toTree(application, keys)),
        List.of(),
        keys.get("records"),
        keys.get("rate"),
        Optional.empty(),
        Optional.empty());
  }

  /** A mix with the weight 0 for each other operation of inherited models, which may go unused. */
  public static Value mixOver(Value mix, Value inheritedModels) {
    Map<String, Value> entries = new LinkedHashMap<>();
    Set<String> named =
        mix.entries().stream().map(ApplicationReader::name).collect(Collectors.toSet());
    ModelReader.entries(inheritedModels)
        .filter(entry -> !RESERVED.contains(name(entry)) && !named.contains(name(entry)))
        .forEach(
            entry -> entries.putIfAbsent(name(entry), Value.text(name(entry), entry.place(), "0")));
    return Value.block(
        mix.key(),
        mix.place(),
        Stream.concat(mix.entries().stream(), entries.values().stream()).toList());
  }

  /** The name of an operation or a model, which is the entry's key. */
  static String name(Value entry) {
    String name = Names.normal(entry.key());
    if (!name.matches("[a-z0-9][a-z0-9-]{0,39}")) {
      throw entry.error(
          "\"" + entry.key() + "\" cannot be a name. Write up to 40 letters, digits and hyphens.");
    }
    return name;
  }

  private static List<Value> entries(Section keys, String key) {
    return keys.get(key).map(Value::entries).orElse(List.of());
  }

  private static Scope scope(Section keys) {
    Optional<Value> writes = keys.get("allow-writes");
    if (keys.get("data").map(data -> data.choice(Data.class)).orElse(Data.OWN) == Data.EXISTING) {
      return writes.filter(Value::truth).isPresent() ? Scope.EXISTING : Scope.EXISTING_READ_ONLY;
    }
    if (writes.isPresent()) {
      throw writes
          .get()
          .error("\"allow-writes\" is for \"data: existing\". Add that, or remove this.");
    }
    return Scope.OWN;
  }

  private static Map<String, Double> mix(Value block) {
    for (Value entry : block.entries()) {
      if (RESERVED.contains(name(entry))) {
        throw entry.error("the name \"" + entry.key() + "\" is taken. Give the operation another.");
      }
    }
    Map<String, Double> mix =
        WeightReader.weights(block, "an operation", key -> Names.normal(key.text()));
    if (mix.size() > MOST_OPERATIONS) {
      throw block.error("the limit is " + MOST_OPERATIONS + " operations. Split the workload.");
    }
    return Collections.unmodifiableMap(mix);
  }

  private static Map<String, Object> toTree(Application application, Section keys) {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("name", keys.get("name").map(Value::written).orElse(application.name()));
    tree.putAll(application.parameters().toTree());
    Inliner inliner = new Inliner();
    if (tree.get("parameters") instanceof Map<?, ?> declared) {
      Map<Object, Object> parameters = new LinkedHashMap<>(declared);
      Set<String> queried = application.parameters().queried();
      entries(keys, "parameters").stream()
          .filter(entry -> queried.contains(entry.key()))
          .forEach(entry -> parameters.put(entry.key(), inliner.toTree(entry)));
      tree.put("parameters", parameters);
    }

    for (String key :
        List.of("mix", "data", "allow-writes", "load", "answers", "expect", "models")) {
      keys.get(key).ifPresent(value -> tree.put(key, inliner.toTree(value)));
    }
    return Collections.unmodifiableMap(tree);
  }
}
