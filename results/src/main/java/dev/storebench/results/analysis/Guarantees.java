package dev.storebench.results.analysis;

import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Cluster;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent.Described;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds stores that ran one workload but did not promise the same. */
final class Guarantees {
  private static final String CODE = "unequal-guarantees";

  private Guarantees() {}

  /** What a store would not say is not known to differ. */
  static List<TrialResult> warnWhereUnequal(List<TrialResult> trials) {
    Map<String, Map<String, TrialResult>> byWorkload = new HashMap<>();
    for (TrialResult trial : trials) {
      if (trial.profile() != null) {
        byWorkload
            .computeIfAbsent(trial.workload(), workload -> new TreeMap<>())
            .put(trial.store(), trial);
      }
    }
    return trials.stream()
        .map(trial -> warned(trial, byWorkload.getOrDefault(trial.workload(), Map.of())))
        .toList();
  }

  private static TrialResult warned(TrialResult trial, Map<String, TrialResult> byStore) {
    List<String> differences =
        Stream.of(
                difference("durability", byStore, each -> profile(each).map(Described::durability)),
                difference("their number of nodes", byStore, Guarantees::nodes),
                difference("what they run in", byStore, Guarantees::host),
                difference(
                    "the nodes that hold an acknowledged write",
                    byStore,
                    each -> profile(each).map(Described::copies)),
                difference(
                    "where they read from",
                    byStore,
                    each -> profile(each).map(Described::readFrom)))
            .flatMap(Optional::stream)
            .toList();
    if (differences.isEmpty()) {
      return trial;
    }
    List<Warning> warnings = new ArrayList<>(trial.warnings());
    // A joined run's trials were compared once before, with fewer stores.
    warnings.removeIf(warning -> warning.code().equals(CODE));
    warnings.add(
        new Warning(
            CODE,
            "The stores differ in "
                + String.join(" and in ", differences)
                + ", so they do unequal work."));
    return trial.withWarnings(List.copyOf(warnings));
  }

  private static Optional<Described> profile(TrialResult trial) {
    return Optional.ofNullable(trial.profile());
  }

  /** A mapped port, and the engine's disk and limits, cost a container what a process is spared. */
  private static Optional<String> host(TrialResult trial) {
    return switch (trial.hosting()) {
      case STARTED -> Optional.of("processes");
      case CONTAINER -> Optional.of("containers");
      default -> Optional.empty();
    };
  }

  private static Optional<Integer> nodes(TrialResult trial) {
    Cluster cluster = trial.cluster();
    return trial.hosting() == Hosting.URL
        ? Optional.empty()
        : Optional.of(cluster == null ? 1 : cluster.nodes().size());
  }

  private static Optional<String> difference(
      String subject,
      Map<String, TrialResult> byStore,
      Function<TrialResult, Optional<?>> promise) {
    if (byStore.values().stream().map(promise).filter(Optional::isPresent).distinct().count() < 2) {
      return Optional.empty();
    }
    return Optional.of(
        byStore.entrySet().stream()
            .map(
                store ->
                    store.getKey()
                        + ": "
                        + promise.apply(store.getValue()).map(Object::toString).orElse("unknown"))
            .collect(Collectors.joining(", ", subject + " (", ")")));
  }
}
