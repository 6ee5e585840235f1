package dev.storebench.results.report;

import dev.storebench.results.folder.NotApplicable;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Verdict;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What every format tells of a run, already worded.
 *
 * @param alerts what went wrong: the run's status, unsound trials and missed requirements
 * @param notices stores that were not run, and requirements that held
 */
record Summary(
    String name,
    String load,
    List<String> alerts,
    List<Finding> findings,
    Table comparison,
    Table recovery,
    Table losses,
    List<String> warnings,
    List<String> notices) {

  static Summary of(RunResult run) {
    Trials trials = new Trials(run);
    return new Summary(
        run.name(),
        load(trials),
        alerts(run, trials),
        trials.withRequests().stream().map(t -> Finding.of(t, trials.label(t))).toList(),
        LoadTables.comparison(trials, run.criteria()),
        RecoveryTable.of(trials),
        LossTable.of(trials),
        warnings(trials),
        notices(run, trials));
  }

  private static String load(Trials trials) {
    return trials.all().stream()
        .map(trial -> Trials.load(trial) + " on " + Numbers.count(trial.records()) + " records")
        .distinct()
        .collect(Collectors.joining("; "));
  }

  private static List<String> alerts(RunResult run, Trials trials) {
    List<String> alerts = new ArrayList<>();
    if (run.status() != Status.COMPLETE) {
      long complete = trials.all().stream().filter(t -> t.status() == Status.COMPLETE).count();
      alerts.add(
          (run.status() == Status.FAILED ? "The run failed: " : "The run was interrupted: ")
              + complete
              + " of "
              + run.plannedTrials()
              + " planned trials finished.");
    } else if (trials.all().isEmpty()) {
      alerts.add("Nothing was measured.");
    }
    for (TrialResult trial : trials.all()) {
      String name = trials.label(trial).name();
      if (!trial.measured()) {
        alerts.add(name + " " + unsound(trial));
      }
      for (Verdict verdict : trial.requirements()) {
        if (!verdict.met()) {
          alerts.add(
              Words.sentence(
                  name + " missed require." + verdict.requirement() + ": " + verdict.message()));
        }
      }
    }
    return alerts;
  }

  private static String unsound(TrialResult trial) {
    String what =
        switch (trial.status()) {
          case FAILED -> "failed";
          case INTERRUPTED ->
              "was interrupted after " + Numbers.seconds(trial.measuredS()) + " of measuring";
          case COMPLETE ->
              trial.valid()
                  ? "answered no request ok"
                  : "is invalid, so do not rely on its figures";
        };
    return Words.sentence(trial.cause() == null ? what : what + ": " + trial.cause());
  }

  /** A warning that several trials share is given once, with all their names. */
  private static List<String> warnings(Trials trials) {
    Map<Warning, List<String>> names = new LinkedHashMap<>();
    for (TrialResult trial : trials.all()) {
      for (Warning warning : trial.warnings()) {
        names.computeIfAbsent(warning, unused -> new ArrayList<>()).add(trials.label(trial).name());
      }
    }
    List<String> warnings = new ArrayList<>();
    names.forEach(
        (warning, who) ->
            warnings.add(
                String.join("; ", who)
                    + ": "
                    + Words.sentence(warning.message())
                    + " ("
                    + warning.code()
                    + ")"));
    return warnings;
  }

  private static List<String> notices(RunResult run, Trials trials) {
    List<String> notices = new ArrayList<>();
    for (NotApplicable skipped : run.notApplicable()) {
      notices.add(
          Words.sentence(
              skipped.workload()
                  + " is not applicable to "
                  + skipped.store()
                  + ", and was not run: "
                  + skipped.reason()));
    }
    if (run.exitCode() == 0 && trials.any(trial -> !trial.requirements().isEmpty())) {
      notices.add("All requirements held.");
    }
    return notices;
  }
}
