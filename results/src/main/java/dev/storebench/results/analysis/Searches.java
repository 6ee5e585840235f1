package dev.storebench.results.analysis;

import dev.storebench.results.compare.CapacitySearch;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.TrialHeader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A run's trials, with the steps of its capacity searches taken out.
 *
 * @param trials with the decisive step of each search that counts, in the place of its last
 */
record Searches(List<TrialResult> trials, List<Capacity> capacities) {
  private record Key(Pair pair, String workload, int trial) {}

  /** The results must be those of the folder's trials, in order. */
  static Searches of(RunFolder folder, List<TrialResult> results) {
    Map<Key, CapacitySearch> searches = new LinkedHashMap<>();
    List<TrialResult> trials = new ArrayList<>();
    List<TrialFolder> folders = folder.trials();
    Duration slo = folder.header().criteria().sloP99();
    for (int i = 0; i < results.size(); i++) {
      TrialResult result = results.get(i);
      TrialHeader.Step step = folders.get(i).header().step();
      if (step == null || slo == null) {
        trials.add(result);
        continue;
      }
      CapacitySearch search =
          searches.computeIfAbsent(
              new Key(result.pair(), result.workload(), result.trial()),
              key -> new CapacitySearch(slo));
      search.add(result, step.full());
      search.decisive().filter(unused -> step.counts()).ifPresent(trials::add);
    }
    return new Searches(trials, searches.values().stream().map(CapacitySearch::result).toList());
  }
}
