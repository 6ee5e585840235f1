package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Scope;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads a workload's {@code models}, each in the language of a store that is to run it. */
final class ModelReader {
  private static final int MOST_MODELS = 20;

  private final Application application;
  private final Section workload;
  private final Map<String, Value> models = new LinkedHashMap<>();

  ModelReader(Application application, Section workload) {
    this.application = application;
    this.workload = workload;
    Value block = workload.require("models", "{table: {sql: {read: SELECT 1}}}");
    if (block.entries().isEmpty() || block.entries().size() > MOST_MODELS) {
      throw block.error("a workload needs from 1 to " + MOST_MODELS + " models.");
    }
    for (Value model : block.entries()) {
      if (models.put(ApplicationReader.name(model), model) != null || model.entries().isEmpty()) {
        throw model.error(
            "each model needs a name of its own, and statements in at least one language.");
      }
    }
  }

  List<String> names() {
    return List.copyOf(models.keySet());
  }

  /** Refuses a block under a name that is no store's language. */
  void checkLanguages(Collection<String> known) {
    models.values().forEach(model -> model.section(known));
  }

  /** Empty if the model has no block in this language. */
  Optional<Model> read(String name, Language language) {
    List<Value> blocks = inLanguage(Objects.requireNonNull(models.get(name)), language);
    if (blocks.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Value> entries = new LinkedHashMap<>();
    for (Value block : blocks) {
      // The section refuses a name that is given twice in other spellings.
      block.section(block.entries().stream().map(entry -> Names.normal(entry.key())).toList());
      block.entries().forEach(entry -> entries.putIfAbsent(Names.normal(entry.key()), entry));
    }
    Optional<Value> setup = Optional.ofNullable(entries.remove("setup"));
    Optional<Value> load =
        Optional.ofNullable(entries.remove("load")).or(() -> workload.get("load"));
    Optional<Value> making = setup.or(() -> load);
    if (application.scope().existing() && making.isPresent()) {
      throw making
          .get()
          .error(
              "with \"data: existing\" nothing is set up or loaded. Remove \""
                  + making.get().key()
                  + "\".");
    }
    List<Loading> loading =
        load.map(value -> Loading.read(value, application.parameters())).orElse(List.of());
    Set<String> needed = new LinkedHashSet<>(application.mix().keySet());
    loading.forEach(step -> needed.add(step.operation()));
    Map<String, Script> scripts = scripts(entries, needed, language, blocks.get(0));
    Model model =
        new Model(
            name,
            setup.map(value -> setup(value, language)).orElse(List.of()),
            loading,
            scripts,
            queries(language));
    check(model);
    return Optional.of(model);
  }

  /** The blocks that a store takes, its own before a shared one. */
  private static List<Value> inLanguage(Value byLanguage, Language language) {
    return language.names().stream()
        .flatMap(
            name ->
                byLanguage.entries().stream()
                    .filter(block -> Names.normal(block.key()).equals(name)))
        .toList();
  }

  private Map<String, Script> scripts(
      Map<String, Value> entries, Set<String> needed, Language language, Value block) {
    for (String operation : needed) {
      if (!entries.containsKey(operation)) {
        throw block.error(
            "this block has no statement for the operation \"%s\". %s"
                .formatted(
                    operation,
                    Names.nearest(operation, entries.keySet())
                        .filter(near -> !needed.contains(near))
                        .map(near -> "Is \"" + near + "\" meant for it?")
                        .orElse("Add one.")));
      }
    }
    Set<String> used = new HashSet<>(needed);
    application.expectations().forEach(one -> used.addAll(one.readers()));
    Set<String> known = new TreeSet<>(used);
    known.addAll(List.of("setup", "load"));
    workload.require("mix", "").entries().forEach(entry -> known.add(Names.normal(entry.key())));
    everyLoad().forEach(step -> known.add(step.operation()));
    Map<String, Script> scripts = new LinkedHashMap<>();
    entries.forEach(
        (operation, value) -> {
          if (!known.contains(operation)) {
            throw value.error(
                Names.unknown("key", value.key(), known)
                    + " To keep an operation that nothing uses, give it the weight 0 in \"mix\".");
          }
          if (used.contains(operation)) {
            scripts.put(operation, ScriptReader.read(value, language, application.parameters()));
          }
        });
    return scripts;
  }

  private static List<Placed> setup(Value value, Language language) {
    List<Placed> setup = Passages.read(value, language);
    for (Placed placed : setup) {
      if (!placed.statement().parameters().isEmpty()) {
        throw new InputException(
            "%s: set-up takes no parameter such as :%s. Write an operation, and name it under \"load\"."
                .formatted(placed.place(), placed.statement().parameters().get(0)));
      }
    }
    return setup;
  }

  private Map<String, Placed> queries(Language language) {
    Map<String, Placed> queries = new LinkedHashMap<>();
    for (Value parameter : workload.get("parameters").map(Value::entries).orElse(List.of())) {
      if (!application.parameters().queried().contains(parameter.key())) {
        continue;
      }
      Value query =
          parameter.entries().stream()
              .filter(entry -> Names.normal(entry.key()).equals("query"))
              .findFirst()
              .orElseThrow();
      if (!application.scope().existing()) {
        throw query.error(
            "a query draws from tables that are there already. Add \"data: existing\", or generate the values.");
      }
      List<Value> texts = query.isBlock() ? inLanguage(query, language) : List.of(query);
      List<Placed> read = texts.isEmpty() ? List.of() : Passages.read(texts.get(0), language);
      if (read.size() != 1
          || read.get(0).statement().writes()
          || !read.get(0).statement().parameters().isEmpty()) {
        throw query.error(
            "write one query for "
                + language.names().get(0)
                + ", which only reads and has no parameter.");
      }
      queries.put(parameter.key(), read.get(0));
    }
    return queries;
  }

  private void check(Model model) {
    if (application.scope() == Scope.EXISTING_READ_ONLY) {
      Optional<Step> writing =
          model.scripts().values().stream()
              .flatMap(Script::steps)
              .filter(step -> step.placed().statement().writes())
              .findFirst();
      if (writing.isPresent()) {
        throw new InputException(
            writing.get().placed().place()
                + ": this statement may write, and \"data: existing\" is read-only. Remove it, or add \"allow-writes: true\".");
      }
    }
    for (Expectation expected : application.expectations()) {
      Script writer = model.scripts().get(expected.writer());
      if (writer == null || !writer.writes()) {
        throw new InputException(
            "%s: \"%s\" must be an operation of the mix or the load that writes."
                .formatted(expected.place(), expected.writer()));
      }
      for (String name : expected.readers()) {
        Script reader = model.scripts().get(name);
        // A model with neither of two reads keeps nothing twice.
        if (reader == null
            && (expected.kind() != Expectation.Kind.AGREED
                || expected.readers().stream().anyMatch(model.scripts()::containsKey))) {
          throw new InputException(
              "%s: the model %s has no operation \"%s\". Add it."
                  .formatted(expected.place(), model.name(), name));
        }
        if (reader != null && reader.writes() && expected.kind() != Expectation.Kind.TAKEN) {
          throw new InputException(
              "%s: \"%s\" may write. Name an operation that only reads, or write \"taken-by\"."
                  .formatted(expected.place(), name));
        }
      }
    }
  }

  /** Whether any model has a statement for the operation. */
  boolean knows(String operation) {
    return entries(workload.require("models", ""))
        .anyMatch(entry -> Names.normal(entry.key()).equals(operation));
  }

  /** The steps of every model's load. Each model's parameters go on from the longest of them. */
  List<Loading> everyLoad() {
    Stream<Value> own =
        entries(workload.require("models", ""))
            .filter(entry -> Names.normal(entry.key()).equals("load"));
    return Stream.concat(workload.get("load").stream(), own)
        .flatMap(load -> Loading.read(load, application.parameters()).stream())
        .toList();
  }

  /** The entries of every model's every block. */
  static Stream<Value> entries(Value models) {
    return models.entries().stream()
        .flatMap(model -> model.entries().stream())
        .flatMap(block -> block.entries().stream());
  }
}
