package dev.storebench.results.analysis;

import dev.storebench.results.compare.Differences;
import dev.storebench.results.folder.Resumption;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.TrialEvent.Described;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says that a run was resumed, and what had changed by then. */
final class Resumptions {
  private static final String FIRST = "its first part";
  private static final String LATER = "the resumed part";

  private Resumptions() {}

  static List<String> of(RunFolder folder, List<TrialResult> trials) {
    RunHeader header = folder.header();
    Origin began =
        new Origin(FIRST, header.started(), header.version(), Map.of(), header.environment());
    Map<String, Described> first = new HashMap<>();
    Map<String, Described> last = new HashMap<>();
    for (TrialResult trial : trials) {
      if (trial.profile() != null) {
        first.putIfAbsent(trial.store(), trial.profile());
        last.put(trial.store(), trial.profile());
      }
    }
    List<String> sentences = new ArrayList<>();
    for (Resumption resumed : folder.resumptions()) {
      sentences.add("The run was resumed at " + resumed.at().truncatedTo(ChronoUnit.SECONDS) + ".");
      for (Resumption.Attempt attempt : resumed.setAside()) {
        sentences.add(
            "The trial in %s was repeated. %s".formatted(attempt.folder(), attempt.cause()));
      }
      Origin later =
          new Origin(LATER, resumed.at(), resumed.version(), Map.of(), resumed.environment());
      sentences.addAll(
          Differences.between(
              List.of(
                  new Reference(began, first, List.of()), new Reference(later, last, List.of()))));
    }
    return sentences.stream().distinct().toList();
  }
}
