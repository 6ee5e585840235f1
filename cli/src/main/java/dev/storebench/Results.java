package dev.storebench;

import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Pair;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A run whose trials are all complete and valid. Its {@code result.json} has further figures. */
public final class Results {
  private final Path folder;
  private final List<String> problems;
  private final List<Trial> trials;

  Results(RunResult run, Path folder, List<String> problems) {
    this.folder = folder;
    this.problems = problems;
    trials = run.trials().stream().map(Trial::new).toList();
  }

  /** Whether all under {@code require} holds, and nothing regressed from the {@code baseline}. */
  public boolean passed() {
    return problems.isEmpty();
  }

  /** The trials in the order in which they ran. */
  public List<Trial> trials() {
    return trials;
  }

  /**
   * The one trial of a store.
   *
   * @param store its {@code name} in the suite, which defaults to its type
   * @throws IllegalArgumentException if the store has no trial, or several
   */
  public Trial trial(String store) {
    return only(store, trial -> trial.store().equals(store));
  }

  /**
   * The one trial of a store in one of the workload's models.
   *
   * @throws IllegalArgumentException if the pair has no trial, or several
   */
  public Trial trial(String store, String model) {
    return only(
        new Pair(store, model).label(),
        trial -> trial.store().equals(store) && trial.model().equals(Optional.of(model)));
  }

  private Trial only(String name, Predicate<Trial> wanted) {
    List<Trial> own = trials.stream().filter(wanted).toList();
    if (own.size() != 1) {
      throw new IllegalArgumentException(
          "%s has %s trials. Pick from trials(): %s".formatted(name, own.size(), trials));
    }
    return own.get(0);
  }

  /** The run folder, with {@code report.html} and {@code result.json}. */
  public Path folder() {
    return folder;
  }

  /** For an assertion's message: each miss with its figure, and where the report is. */
  @Override
  public String toString() {
    return (passed() ? "Passed." : String.join("\n", problems))
        + "\nReport: "
        + folder.resolve("report.html");
  }
}
