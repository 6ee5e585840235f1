package dev.storebench.results.analysis;

import dev.storebench.config.Criteria;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import dev.storebench.results.folder.TrialFolder;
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
    List<TrialResult> trials = folder.trials().stream().map(t -> trial(t, criteria)).toList();
    boolean cutOff = trials.stream().anyMatch(trial -> trial.status() == Status.INTERRUPTED);
    return new RunResult(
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
        List.of(), List.of(), Guarantees.warnWhereUnequal(trials), List.of(), List.of(), List.of(), null);
  }

  /** One trial, without the warnings that come from comparing it with others. */
  public static TrialResult trial(TrialFolder folder, Criteria criteria) {
    return new TrialAnalysis(folder, criteria).result();
  }
}
