package dev.storebench.engine.run;

import dev.storebench.config.Rate;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialHeader;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The trials that a run folder already holds, so that a resumed run does not repeat them. */
public final class Finished {
  private record Key(Pair pair, String workload, Rate asked, int trial, int step) {
    static Key of(TrialHeader header) {
      TrialHeader.Step step = header.step();
      return new Key(
          header.pair(),
          header.workload(),
          header.asked(),
          header.trial(),
          step == null ? 0 : step.number());
    }
  }

  private record Search(Pair pair, String workload) {
    static Search of(TrialHeader header) {
      return new Search(header.pair(), header.workload());
    }
  }

  private final Map<Key, TrialFolder> folders = new HashMap<>();
  private final Map<TrialFolder, String> unfinished = new LinkedHashMap<>();

  /** Reads each trial's whole record, so damage shows before anything starts. */
  public Finished(RunFolder run) {
    Set<Search> searching = new HashSet<>();
    for (TrialFolder trial : run.trials()) {
      TrialHeader header = trial.header();
      TrialResult result = Analysis.trial(trial, run.header().criteria());
      // An invalid trial stays: repeating those until they pass would pick the quiet moments.
      if (result.status() == Status.COMPLETE) {
        folders.put(Key.of(header), trial);
      } else {
        unfinished.put(trial, Objects.requireNonNullElse(result.cause(), "It did not finish."));
        if (header.step() != null) {
          searching.add(Search.of(header));
        }
      }
    }
    for (TrialFolder trial : run.trials()) {
      TrialHeader header = trial.header();
      if (header.asked().kind() == Rate.Kind.SHARE && searching.contains(Search.of(header))) {
        folders.remove(Key.of(header));
        unfinished.putIfAbsent(trial, "Its rate was a share of a capacity that was still open.");
      }
    }
  }

  /** The trials to be repeated, each with the cause. */
  public Map<TrialFolder, String> unfinished() {
    return Collections.unmodifiableMap(unfinished);
  }

  boolean contains(TrialFolder trial) {
    return folders.containsValue(trial);
  }

  public int count() {
    return folders.size();
  }

  Optional<TrialFolder> of(TrialHeader header) {
    return Optional.ofNullable(folders.get(Key.of(header)));
  }
}
