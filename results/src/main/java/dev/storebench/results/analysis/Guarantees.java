package dev.storebench.results.analysis;

import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent.Described;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds stores that ran one workload but did not promise the same. */
final class Guarantees {
  private Guarantees() {}

  /** A store that would not say its durability is not known to differ. */
  static List<TrialResult> warnWhereUnequal(List<TrialResult> trials) {
    Map<String, Map<String, String>> byWorkload = new HashMap<>();
    for (TrialResult trial : trials) {
      Described profile = trial.profile();
      if (profile != null && profile.durability() != null) {
        byWorkload
            .computeIfAbsent(trial.workload(), workload -> new LinkedHashMap<>())
            .put(trial.store(), profile.durability());
      }
    }
    return trials.stream()
        .map(trial -> warned(trial, byWorkload.getOrDefault(trial.workload(), Map.of())))
        .toList();
  }

  private static TrialResult warned(TrialResult trial, Map<String, String> durabilityByStore) {
    if (Set.copyOf(durabilityByStore.values()).size() < 2) {
      return trial;
    }
    String stores =
        durabilityByStore.entrySet().stream()
            .sorted(Map.Entry.comparingByKey())
            .map(store -> store.getKey() + ": " + store.getValue())
            .collect(Collectors.joining(", "));
    List<Warning> warnings = new ArrayList<>(trial.warnings());
    warnings.add(
        new Warning(
            "unequal-guarantees",
            "The stores differ in durability (" + stores + "), so their writes do unequal work."));
    return trial.withWarnings(List.copyOf(warnings));
  }
}
