package dev.storebench.results.report;

import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** A run's trials in the order in which reports show them, each with its label. */
final class Trials {
  private final List<TrialResult> all;
  private final List<String> stores;
  private final boolean severalWorkloads;
  private final boolean severalRates;
  private final boolean repeated;

  Trials(RunResult run) {
    // Trials run in a seeded order. Sorting by name keeps a store's colour from run to run.
    all =
        run.trials().stream()
            .sorted(
                Comparator.comparing(TrialResult::workload)
                    .thenComparingDouble(
                        t -> Objects.requireNonNullElse(t.rate(), Double.MAX_VALUE))
                    .thenComparing(TrialResult::store)
                    .thenComparingInt(TrialResult::trial))
            .toList();
    stores = all.stream().map(TrialResult::store).distinct().sorted().toList();
    severalWorkloads = all.stream().map(TrialResult::workload).distinct().count() > 1;
    severalRates = all.stream().map(Trials::rate).distinct().count() > 1;
    repeated = all.stream().anyMatch(trial -> trial.trial() > 1);
  }

  List<TrialResult> all() {
    return all;
  }

  /** Those that got as far as their measured phase, valid or not. */
  List<TrialResult> withRequests() {
    return all.stream().filter(trial -> trial.whole().requests().scheduled() > 0).toList();
  }

  boolean any(Predicate<TrialResult> test) {
    return all.stream().anyMatch(test);
  }

  Label label(TrialResult trial) {
    List<String> detail = new ArrayList<>();
    if (severalWorkloads) {
      detail.add(trial.workload());
    }
    if (severalRates) {
      detail.add(rate(trial));
    }
    if (repeated) {
      detail.add("trial " + trial.trial());
    }
    return new Label(
        trial.store(), stores.indexOf(trial.store()), String.join(", ", detail), flag(trial));
  }

  /** The label of a trial's store, for what holds in all its trials. */
  Label storeLabel(TrialResult trial) {
    return new Label(trial.store(), stores.indexOf(trial.store()), "", "");
  }

  /** What was asked of the store, such as "ycsb-a at 2,000/s". */
  static String load(TrialResult trial) {
    return trial.workload() + " at " + rate(trial);
  }

  private static String rate(TrialResult trial) {
    Double rate = trial.rate();
    return rate == null ? "max rate" : Numbers.exact(rate) + "/s";
  }

  private static String flag(TrialResult trial) {
    if (trial.status() != Status.COMPLETE) {
      return Words.of(trial.status());
    }
    return trial.valid() ? "" : "invalid";
  }
}
