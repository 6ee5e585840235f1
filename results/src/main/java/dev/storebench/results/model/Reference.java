package dev.storebench.results.model;

import dev.storebench.results.raw.TrialEvent.Described;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All of a run that another is held against.
 *
 * @param profiles what each store said of itself, by the store's name
 */
public record Reference(Origin origin, Map<String, Described> profiles, List<Group> groups) {
  public static Reference of(RunResult run, String label) {
    Map<String, Described> profiles = new TreeMap<>();
    for (TrialResult trial : run.trials()) {
      if (trial.profile() != null) {
        profiles.putIfAbsent(trial.store(), trial.profile());
      }
    }
    Origin origin = new Origin(label, run.started(), run.version(), run.suite(), run.environment());
    return new Reference(origin, profiles, run.groups());
  }
}
