package dev.storebench.engine.run;

import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialHeader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run of a plan, recorded in one folder. */
public final class Run {
  private final Plan plan;
  private final RunFolder folder;
  private final Progress progress;
  private final Interruption interruption = new Interruption();

  public Run(Plan plan, RunFolder folder, Progress progress) {
    this.plan = plan;
    this.folder = folder;
    this.progress = progress;
  }

  /** Runs every trial. A store's failure is recorded, and the next trial still runs. */
  public void execute() {
    Status status = Status.COMPLETE;
    List<TrialPlan> trials = plan.trials();
    Provisions provisions = new Provisions(trials, progress, interruption);
    Set<String> tried = new HashSet<>();
    for (int i = 0; i < trials.size() && status != Status.INTERRUPTED; i++) {
      if (interruption.asked()) {
        status = Status.INTERRUPTED;
        break;
      }
      TrialHeader header = Briefs.header(trials.get(i));
      progress.trial(i + 1, trials.size(), header);
      TrialRecord record = new TrialRecord(folder.newTrial(header), plan.secrets(), progress);
      Status ended =
          new TrialRunner(trials.get(i), provisions, record, progress, interruption)
              .run(!tried.add(header.store()));
      status = ended == Status.COMPLETE ? status : ended;
    }
    folder.end(status);
  }

  /**
   * Asks {@link #execute} to undo the faults, keep what was measured, stop the nodes and return.
   * Any thread may call it, and it returns at once.
   */
  public void interrupt() {
    interruption.ask();
  }
}
