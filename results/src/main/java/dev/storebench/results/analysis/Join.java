package dev.storebench.results.analysis;

import dev.storebench.results.compare.Comparisons;
import dev.storebench.results.compare.Differences;
import dev.storebench.results.compare.Groups;
import dev.storebench.results.compare.Regressions.Subject;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes one result of runs that were made apart. Trials of two runs are never pooled. */
public final class Join {
  private final Map<String, RunResult> byLabel;
  private final List<Reference> references = new ArrayList<>();

  private final Map<String, Boolean> keepsName = new HashMap<>();

  private Join(Map<String, RunResult> byLabel) {
    this.byLabel = byLabel;
    byLabel.forEach((label, run) -> references.add(Reference.of(run, label)));
  }

  /**
   * The joined result. Each trial's {@code folder} starts with the label of its run.
   *
   * @param byLabel two runs or more, in the user's order, all judged by the same criteria
   */
  public static RunResult of(Map<String, RunResult> byLabel) {
    return new Join(byLabel).result();
  }

  private RunResult result() {
    List<TrialResult> trials = new ArrayList<>();
    List<Capacity> capacities = new ArrayList<>();
    byLabel.forEach(
        (label, run) -> {
          run.trials()
              .forEach(
                  trial ->
                      trials.add(
                          trial.relabelled(
                              name(trial.store(), label), label + "/" + trial.folder())));
          run.capacities().forEach(one -> capacities.add(one.of(name(one.store(), label), label)));
        });
    List<RunResult> runs = List.copyOf(byLabel.values());
    RunResult first = runs.get(0);
    List<Group> groups = Groups.of(trials, capacities);
    return new RunResult(
        first.format(),
        runs.stream().map(RunResult::status).max(Comparator.naturalOrder()).orElseThrow(),
        runs.stream().map(RunResult::name).distinct().collect(Collectors.joining(" + ")),
        first.version(),
        first.started(),
        runs.stream().mapToInt(RunResult::plannedTrials).sum(),
        first.suite(),
        first.criteria(),
        first.environment(),
        runs.stream().flatMap(run -> run.notApplicable().stream()).distinct().toList(),
        references.stream().map(Reference::origin).toList(),
        differences(),
        Guarantees.warnWhereUnequal(trials),
        capacities,
        groups,
        Comparisons.of(groups),
        null);
  }

  private List<String> differences() {
    List<String> sentences = new ArrayList<>(Differences.between(references));
    byLabel.forEach(
        (label, run) -> run.differences().forEach(s -> sentences.add(label + ": " + s)));
    sentences.add(
        "The runs were not interleaved, so a change in the machine's load between them would look"
            + " like a difference between stores.");
    return sentences;
  }

  /**
   * A store keeps its name, and so one curve, only if its runs differ in nothing but rate and
   * model.
   */
  private String name(String store, String label) {
    return keepsName.computeIfAbsent(store, this::isOneStore) ? store : store + " in " + label;
  }

  private boolean isOneStore(String store) {
    List<Reference> having =
        references.stream()
            .filter(run -> run.groups().stream().anyMatch(group -> group.store().equals(store)))
            .toList();
    List<Subject> subjects =
        having.stream()
            .flatMap(run -> run.groups().stream())
            .filter(group -> group.store().equals(store))
            .map(Subject::of)
            .toList();
    boolean one =
        Set.copyOf(subjects).size() == subjects.size()
            && subjects.stream().noneMatch(subject -> subject.asked().needsCapacity())
            && Differences.alike(having, store);
    return having.size() < 2 || one;
  }
}
