package dev.storebench.engine.run;

import dev.storebench.config.Rate;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.compare.CapacitySearch;
import dev.storebench.results.compare.Groups;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialHeader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/** One run of a plan, recorded in one folder. */
public final class Run {
  private final Plan plan;
  private final RunFolder folder;
  private final Finished finished;
  private final Preflight preflight;
  private final Progress progress;
  private final LongSupplier nanoClock;
  private final Interruption interruption = new Interruption();
  private final List<Capacity> capacities = new ArrayList<>();
  private final Set<String> tried = new HashSet<>();
  private Status status = Status.COMPLETE;
  private int number;

  public Run(
      Plan plan, RunFolder folder, Finished finished, Preflight preflight, Progress progress) {
    this(plan, folder, finished, preflight, progress, System::nanoTime);
  }

  Run(
      Plan plan,
      RunFolder folder,
      Finished finished,
      Preflight preflight,
      Progress progress,
      LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.preflight = preflight;
    this.plan = plan;
    this.folder = folder;
    this.finished = finished;
    this.progress = progress;
  }

  /** Runs every trial not yet finished. A store's failure is recorded, and the next still runs. */
  public void execute() {
    Provisions provisions = new Provisions(plan.trials(), progress, interruption);
    for (TrialPlan trial : plan.trials()) {
      number += trial.counts() ? 1 : 0;
      if (trial.step() != null) {
        search(trial, provisions);
      } else if (trial.asked().needsCapacity()) {
        runByCapacity(trial, provisions);
      } else {
        run(trial, provisions);
      }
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

  private void search(TrialPlan first, Provisions provisions) {
    CapacitySearch search = new CapacitySearch(Objects.requireNonNull(plan.criteria().sloP99()));
    for (int steps = 1; search.next().isPresent(); steps++) {
      TrialPlan step = first.step(steps, search.next().get());
      Optional<TrialFolder> record = run(step, provisions);
      if (record.isEmpty()) {
        return;
      }
      search.add(
          Analysis.trial(record.get(), plan.criteria()),
          Objects.requireNonNull(step.step()).full());
      if (finished.contains(record.get())) {
        continue;
      }
      progress.note(search.lastStep());
      if (search.next().isEmpty()) {
        progress.note(search.result().message());
      }
    }
    capacities.add(search.result());
  }

  private void runByCapacity(TrialPlan trial, Provisions provisions) {
    Pair pair = Briefs.header(trial).pair();
    boolean whole = trial.asked().equals(Rate.FIND);
    List<Capacity> own =
        capacities.stream()
            .filter(one -> one.pair().equals(pair))
            .filter(one -> one.workload().equals(trial.workload().name()))
            .filter(one -> !whole || one.trial() == trial.trial())
            .toList();
    Double capacity = Groups.capacity(own).median();
    if (capacity != null) {
      BigDecimal rate = BigDecimal.valueOf(capacity * (whole ? 1 : trial.asked().amount()));
      run(
          trial.at(Math.min(rate.round(new MathContext(4)).doubleValue(), Rate.HIGHEST)),
          provisions);
    } else if (goesOn()) {
      TrialRecord record = new TrialRecord(begin(trial), plan.secrets(), progress);
      String why =
          own.stream()
              .filter(one -> one.rate() == null)
              .map(Capacity::message)
              .findFirst()
              .orElse("");
      record.fail("Its rate follows from a capacity, and none was found. " + why);
      status = record.end(false);
    }
  }

  /** The trial's folder; empty once the run is interrupted. */
  private Optional<TrialFolder> run(TrialPlan trial, Provisions provisions) {
    boolean followsAnother = !tried.add(trial.store().name());
    Optional<TrialFolder> earlier = finished.of(Briefs.header(trial));
    if (earlier.isPresent() || !goesOn()) {
      return earlier;
    }
    TrialFolder made = begin(trial);
    TrialRecord record = new TrialRecord(made, plan.secrets(), progress);
    preflight.of(trial).forEach(record::append);
    Status ended =
        new TrialRunner(trial, provisions, record, progress, interruption, nanoClock)
            .run(followsAnother);
    status = ended == Status.COMPLETE ? status : ended;
    return ended == Status.INTERRUPTED ? Optional.empty() : Optional.of(made);
  }

  private TrialFolder begin(TrialPlan trial) {
    TrialHeader header = Briefs.header(trial);
    progress.trial(number, plan.countedTrials(), header);
    return folder.newTrial(header);
  }

  private boolean goesOn() {
    status = interruption.asked() ? Status.INTERRUPTED : status;
    return status != Status.INTERRUPTED;
  }
}
