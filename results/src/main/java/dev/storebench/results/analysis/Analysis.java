package dev.storebench.results.analysis;

import dev.storebench.config.Criteria;
import dev.storebench.results.compare.Comparisons;
import dev.storebench.results.compare.Groups;
import dev.storebench.results.compare.Regressions;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import java.util.List;

/**
 * Gives the figures of a raw record. It reads no clock and writes nothing. A damaged record throws
 * {@link dev.storebench.config.InputException}.
 */
public final class Analysis {
  private Analysis() {}

  /** The run, judged by the criteria that it was started with. */
  public static RunResult of(RunFolder folder) {
    return of(folder, folder.header().criteria());
  }

  /** The run, judged by these criteria. */
  public static RunResult of(RunFolder folder, Criteria criteria) {
    RunHeader header = folder.header();
    boolean pipelined =
        header.suite().get("pipeline") instanceof Number most && most.intValue() > 1;
    List<TrialResult> all =
        SideBySide.map(folder.trials(), t -> new TrialAnalysis(t, criteria).result(pipelined));
    boolean cutOff = all.stream().anyMatch(trial -> trial.status() == Status.INTERRUPTED);
    Searches searches = Searches.of(folder, all);
    List<Group> groups = Groups.of(searches.trials(), searches.capacities());
    RunResult result =
        new RunResult(
            RunFolder.FORMAT,
            folder.status() == Status.COMPLETE && cutOff ? Status.INTERRUPTED : folder.status(),
            header.name(),
            header.version(),
            header.started(),
            header.plannedTrials(),
            header.suite(),
            criteria,
            header.environment(),
            header.notApplicable(),
            List.of(),
            Resumptions.of(folder, all),
            Guarantees.warnWhereUnequal(searches.trials()),
            searches.capacities(),
            groups,
            Comparisons.of(groups),
            null);
    return folder
        .baseline()
        .map(baseline -> new Regressions(baseline).of(Reference.of(result, "this run")))
        .map(result::withGate)
        .orElse(result);
  }

  /**
   * One trial, without what only its run tells: the warnings that come from comparing it with
   * others, and that pipelines void the floor of a closed loop.
   */
  public static TrialResult trial(TrialFolder folder, Criteria criteria) {
    return new TrialAnalysis(folder, criteria).result(false);
  }
}
