package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Support;
import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.results.folder.NotApplicable;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.statements.Script;
import dev.storebench.workloads.statements.StatementWorkload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Which stores can run a workload, and in which of its models. */
final class Pairs {
  /** A store, and the workload as that store runs it. */
  record Pair(SuiteStore store, Workload workload) {}

  private final List<SuiteStore> stores;
  private final Optional<Value> asked;
  private final List<NotApplicable> refused = new ArrayList<>();

  /** Refuses languages that no store has, and a suite's {@code model} that no workload has. */
  Pairs(Section suite, List<Workload> workloads, List<SuiteStore> stores, Adapters adapters) {
    this.stores = stores;
    asked = suite.get(SuiteKey.MODEL.key());
    List<String> languages =
        adapters.all().stream()
            .flatMap(adapter -> adapter.language().stream())
            .flatMap(language -> language.names().stream())
            .distinct()
            .sorted()
            .toList();
    Set<String> models = new TreeSet<>();
    for (Workload any : workloads) {
      if (any instanceof StatementWorkload workload) {
        workload.checkLanguages(languages);
        models.addAll(workload.modelNames());
      }
    }
    for (Value item : asked.map(Value::items).orElse(List.of())) {
      if (!models.contains(Names.normal(item.text()))) {
        throw item.error(
            models.isEmpty()
                ? "no workload here has models. Remove \"model\"."
                : Names.unknown("model", item.written(), models));
      }
    }
  }

  /** The suite's {@code model}; empty for all. */
  List<String> askedModels() {
    return asked.stream()
        .flatMap(list -> list.items().stream())
        .map(item -> Names.normal(item.text()))
        .toList();
  }

  /** Those that cannot run it are added to {@link #refused()}. */
  List<Pair> of(Workload any) {
    List<Pair> pairs = new ArrayList<>();
    for (SuiteStore store : stores) {
      if (any instanceof StatementWorkload workload) {
        pairs.addAll(inModels(store, workload));
      } else {
        needs(store, any).values().stream()
            .filter(Support.NotApplicable.class::isInstance)
            .findFirst()
            .ifPresentOrElse(
                no -> refuse(store, any, ((Support.NotApplicable) no).reason()),
                () -> pairs.add(new Pair(store, any)));
      }
    }
    return pairs;
  }

  List<NotApplicable> refused() {
    return List.copyOf(refused);
  }

  /** How well the store serves each thing that the workload asks, by its name in suites. */
  static Map<String, Support> needs(SuiteStore store, Workload workload) {
    Map<String, Support> needs = new LinkedHashMap<>();
    for (Operation operation : new TreeSet<>(workload.layout().operations())) {
      needs.put(operation.label(), store.adapter().support(operation));
    }
    if (workload.layout().expires()) {
      needs.put("ttl", store.adapter().expiry());
    }
    return needs;
  }

  /** A model that is not written for a store is no pair of the suite's, unless none is. */
  private List<Pair> inModels(SuiteStore store, StatementWorkload workload) {
    Language language = store.adapter().language().orElse(null);
    if (language == null) {
      refuse(store, workload, "this store takes no statements.");
      return List.of();
    }
    if (workload.application().scope().existing() && store.settings().url() == null) {
      refuse(store, workload, "\"data: existing\" needs a store that is given by URL.");
      return List.of();
    }
    List<String> models =
        workload.modelNames().stream()
            .filter(name -> askedModels().isEmpty() || askedModels().contains(name))
            .toList();
    List<StatementWorkload> written =
        models.stream().flatMap(name -> workload.in(name, language).stream()).toList();
    if (written.isEmpty()) {
      refuse(
          store,
          workload,
          "no %s has statements under %s."
              .formatted(
                  askedModels().isEmpty() ? "model" : "chosen model",
                  String.join(" or ", language.names())));
    }
    List<Pair> pairs = new ArrayList<>();
    for (StatementWorkload one : written) {
      language
          .whyNoTransactions(store.settings())
          .filter(why -> one.chosen().scripts().values().stream().anyMatch(Script::hasTransaction))
          .ifPresentOrElse(
              why ->
                  refuse(
                      store,
                      one,
                      "the model " + one.chosen().name() + " has a transaction. " + why),
              () -> pairs.add(new Pair(store, one)));
    }
    return pairs;
  }

  private void refuse(SuiteStore store, Workload workload, String reason) {
    refused.add(new NotApplicable(store.settings().name(), workload.name(), reason));
  }
}
