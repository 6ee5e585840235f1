package dev.storebench.results.report;

import dev.storebench.results.folder.NotApplicable;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every format tells of a run, already worded.
 *
 * @param differences between joined runs, or from the baseline; to be read first
 * @param alerts what went wrong
 * @param floor a line on what the harness itself cost; none without a sound trial
 * @param operations by title; one for each workload with models
 * @param guarantees for each store, what it promised and what limits its figures
 * @param notices stores that were not run, and requirements that held
 * @param checks the gate's; empty without one
 */
record Summary(
    String name,
    String load,
    List<String> differences,
    List<String> alerts,
    List<Answer> answers,
    Table overview,
    Table drills,
    List<String> floor,
    Map<String, Table> operations,
    List<String> guarantees,
    List<String> warnings,
    List<String> notices,
    Table pairs,
    Table checks) {

  static Summary of(RunResult run, Trials trials) {
    Gate gate = run.gate();
    List<String> differences = new ArrayList<>(run.differences());
    if (gate != null) {
      gate.differences().forEach(one -> differences.add("From " + gate.baseline() + ": " + one));
    }
    return new Summary(
        run.name(),
        load(trials, run.criteria().sloP99()),
        differences,
        Alerts.of(run, trials),
        Answers.of(run, trials),
        Overview.of(trials, run.criteria()),
        DrillTable.of(trials),
        OwnFloor.line(trials),
        OperationTables.of(trials),
        guarantees(trials),
        Warnings.lines(trials),
        notices(run, trials),
        PairTable.of(run, trials),
        gate == null ? Table.EMPTY : GateTable.of(gate, trials::label));
  }

  /** Such as "ycsb-a on 1,000 records at 500/s and max rate". */
  private static String load(Trials trials, @Nullable Duration slo) {
    // Statements may run on the user's own data, or on none, whatever "records" says.
    Set<String> loaded =
        trials.all().stream()
            .filter(
                trial ->
                    trial.model() == null || (trial.load() != null && trial.load().records() > 0))
            .map(TrialResult::workload)
            .collect(Collectors.toSet());
    Map<String, Set<String>> rates = new LinkedHashMap<>();
    for (TrialResult trial : trials.all()) {
      rates
          .computeIfAbsent(
              trial.workload()
                  + (loaded.contains(trial.workload())
                      ? " on " + Words.counted(trial.records(), "record")
                      : ""),
              unused -> new LinkedHashSet<>())
          .add(trial.asked().label() + (trial.shape() == null ? "" : " (" + trial.shape() + ")"));
    }
    List<String> loads = new ArrayList<>();
    rates.forEach((data, asked) -> loads.add(data + " at " + Words.listed(List.copyOf(asked))));
    if (slo != null) {
      loads.add("the SLO is a " + Words.slo(slo));
    }
    return String.join("; ", loads);
  }

  private static List<String> guarantees(Trials trials) {
    Map<List<String>, List<String>> stores = new LinkedHashMap<>();
    for (String store : trials.stores()) {
      List<String> sentences =
          trials.all().stream()
              .filter(trial -> trial.store().equals(store))
              .flatMap(trial -> guarantee(trial, trials))
              .distinct()
              .toList();
      if (!sentences.isEmpty()) {
        stores.computeIfAbsent(sentences, unused -> new ArrayList<>()).add(store);
      }
    }
    List<String> lines = new ArrayList<>();
    stores.forEach(
        (sentences, names) -> lines.add(Words.listed(names) + ": " + String.join(" ", sentences)));
    lines.addAll(Audits.checkedAnswers(trials));
    return lines;
  }

  private static Stream<String> guarantee(TrialResult trial, Trials all) {
    List<String> sentences = new ArrayList<>();
    if (trial.profile() != null) {
      sentences.add(Words.sentence(trial.profile().promise()));
    }
    if (trial.cluster() != null && Losses.hadFault(trial)) {
      sentences.add("Failure timers: " + Failover.timers(trial.cluster()) + ".");
    }
    if (trial.hosting() == Hosting.CHILD_JVM) {
      sentences.add("It ran in a child JVM, behind a socket that adds to its latency.");
    }
    if (trial.generators() != null) {
      sentences.add(generators(trial.generators().count(), all));
    }
    if (trial.kept() != null && trial.kept().reused() > 0) {
      sentences.add("Trials shared their data.");
    }
    trial.emulated().forEach(one -> sentences.add("Its " + one.operation() + " is emulated."));
    return sentences.stream();
  }

  /** With the widest bound of all trials. */
  private static String generators(int count, Trials trials) {
    List<Optional<Double>> skews =
        trials.all().stream()
            .flatMap(trial -> Stream.ofNullable(trial.generators()))
            .map(each -> Optional.ofNullable(each.clockSkewMs()))
            .toList();
    if (count == 1) {
      return "One generator made the load.";
    }
    String apart =
        skews.contains(Optional.<Double>empty())
            ? "their clocks' skew is not known"
            : "their clocks were at most "
                + Numbers.millis(skews.stream().flatMap(Optional::stream).reduce(0.0, Math::max))
                + " apart";
    return count
        + " generators made the load, and "
        + apart
        + ". The harness's use of resources is that of the first.";
  }

  private static List<String> notices(RunResult run, Trials trials) {
    List<String> notices = new ArrayList<>();
    for (NotApplicable skipped : run.notApplicable()) {
      boolean ranInPart =
          trials.any(
              trial ->
                  trial.store().equals(skipped.store())
                      && trial.workload().equals(skipped.workload()));
      notices.add(
          Words.sentence(
              skipped.workload()
                  + (ranInPart
                      ? " ran only in some models on " + skipped.store() + ": "
                      : " is not applicable to " + skipped.store() + ", and was not run: ")
                  + skipped.reason()));
    }
    if (!DrillTable.of(trials).isEmpty()) {
      trials.all().stream().flatMap(DrillWords::notApplicable).distinct().forEach(notices::add);
    }
    if (run.exitCode() == 0 && trials.any(trial -> !trial.requirements().isEmpty())) {
      notices.add("All requirements held.");
    }
    return notices;
  }
}
