package dev.storebench.results.report;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A run's trials and groups in the order in which reports show them, each with its label. */
final class Trials {
  private static final int FEW = 6;

  private final List<TrialResult> all;
  private final List<Group> groups;
  private final List<Pair> pairs;
  private final boolean severalWorkloads;
  private final boolean severalRates;
  private final boolean repeated;

  Trials(RunResult run) {
    // Trials run in a seeded order. Sorting by name keeps a pair's colour from run to run.
    all =
        run.trials().stream()
            .sorted(
                Comparator.comparing(TrialResult::workload)
                    .thenComparing(TrialResult::asked, Rate.ORDER)
                    .thenComparing(TrialResult::pair)
                    .thenComparingInt(TrialResult::trial))
            .toList();
    groups = run.groups();
    pairs =
        Stream.concat(
                all.stream().map(TrialResult::pair), run.capacities().stream().map(Capacity::pair))
            .distinct()
            .sorted()
            .toList();
    severalWorkloads = groups.stream().map(Group::workload).distinct().count() > 1;
    severalRates = groups.stream().map(Group::asked).distinct().count() > 1;
    repeated = all.stream().anyMatch(trial -> trial.trial() > 1);
  }

  List<TrialResult> all() {
    return all;
  }

  List<Group> groups() {
    return groups;
  }

  /** By name; a pair's place here is its colour. */
  List<Pair> pairs() {
    return pairs;
  }

  List<String> stores() {
    return pairs.stream().map(Pair::store).distinct().toList();
  }

  boolean hasModels() {
    return pairs.stream().anyMatch(pair -> pair.model() != null);
  }

  /** What a sentence calls one of those that are compared. */
  String rival() {
    return hasModels() ? "pair" : "store";
  }

  String versus() {
    return hasModels() ? "Pair against pair" : "Store against store";
  }

  /** Those that got as far as their measured phase, valid or not. */
  List<TrialResult> withRequests() {
    return all.stream().filter(trial -> trial.whole().requests().scheduled() > 0).toList();
  }

  List<TrialResult> of(Group group) {
    return all.stream().filter(group::holds).toList();
  }

  /** Those that count in the group's figures. */
  List<TrialResult> sound(Group group) {
    return of(group).stream().filter(TrialResult::sound).toList();
  }

  boolean any(Predicate<TrialResult> test) {
    return all.stream().anyMatch(test);
  }

  boolean repeated() {
    return repeated;
  }

  /** Whether each can be told of in sentences without burying the summary. */
  boolean few() {
    return !repeated && all.size() <= FEW;
  }

  Label label(TrialResult trial) {
    List<String> detail = detail(trial.workload(), trial.asked());
    if (repeated) {
      detail.add("trial " + trial.trial());
    }
    return label(trial.pair(), String.join(", ", detail), flag(trial));
  }

  Label label(Group group) {
    return label(group.pair(), String.join(", ", detail(group.workload(), group.asked())), "");
  }

  /** For what holds in all of a pair's trials, and for rows under the title of their load. */
  Label label(Pair pair) {
    return label(pair, "", "");
  }

  /** For what holds in all of a store's models. Colours belong to pairs, so it may have none. */
  Label labelOfStore(String store) {
    return label(new Pair(store, null));
  }

  Label label(Pair pair, String detail, String flag) {
    return new Label(
        pair, pairs.contains(pair) ? pairs.indexOf(pair) : Label.NO_COLOUR, detail, flag);
  }

  static String load(TrialResult trial) {
    return Words.load(trial.workload(), trial.asked());
  }

  static String load(Group group) {
    return Words.load(group.workload(), group.asked());
  }

  static String flag(TrialResult trial) {
    if (trial.status() != Status.COMPLETE) {
      return Names.of(trial.status());
    }
    return trial.valid() ? "" : "invalid";
  }

  private List<String> detail(String workload, Rate asked) {
    List<String> detail = new ArrayList<>();
    if (severalWorkloads) {
      detail.add(workload);
    }
    if (severalRates) {
      detail.add(asked.label());
    }
    return detail;
  }
}
