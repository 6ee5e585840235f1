package dev.storebench.results.analysis;

import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent.Described;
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
  private Guarantees() {}

  /** What a store would not say is not known to differ. */
  static List<TrialResult> warnWhereUnequal(List<TrialResult> trials) {
    Map<String, Map<String, Described>> byWorkload = new HashMap<>();
    for (TrialResult trial : trials) {
      Described profile = trial.profile();
      if (profile != null) {
        byWorkload
            .computeIfAbsent(trial.workload(), workload -> new TreeMap<>())
            .put(trial.store(), profile);
      }
    }
    return trials.stream()
        .map(trial -> warned(trial, byWorkload.getOrDefault(trial.workload(), Map.of())))
        .toList();
  }

  private static TrialResult warned(TrialResult trial, Map<String, Described> byStore) {
    List<String> differences =
        Stream.of(
                difference(
                    "durability", byStore, profile -> Optional.ofNullable(profile.durability())),
                difference(
                    "the nodes that hold an acknowledged write",
                    byStore,
                    profile -> Optional.ofNullable(profile.copies())))
            .flatMap(Optional::stream)
            .toList();
    if (differences.isEmpty()) {
      return trial;
    }
    List<Warning> warnings = new ArrayList<>(trial.warnings());
    warnings.add(
        new Warning(
            "unequal-guarantees",
            "The stores differ in "
                + String.join(" and in ", differences)
                + ", so their writes do unequal work."));
    return trial.withWarnings(List.copyOf(warnings));
  }

  private static Optional<String> difference(
      String subject, Map<String, Described> byStore, Function<Described, Optional<?>> promise) {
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
