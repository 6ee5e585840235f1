package dev.storebench.engine.plan;

import dev.storebench.config.InputException;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.compare.Regressions;
import dev.storebench.results.compare.Regressions.Subject;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Reference;
import dev.storebench.results.raw.Pair;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A suite's {@code baseline} and {@code max-regression}. A gate that could not fail is refused. */
public final class SuiteGate {

  private final Map<String, Object> tree = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private @Nullable Baseline baseline;

  SuiteGate(Section suite, Load load, List<TrialPlan> trials, @Nullable Baseline kept) {
    Optional<Value> folder = suite.get("baseline");
    if (folder.isEmpty()) {
      Optional<Value> idle = suite.get("max-regression");
      if (idle.isPresent()) {
        throw idle.get()
            .error(
                "max-regression needs a baseline. Add baseline: DIR, with an earlier run's folder.");
      }
      return;
    }
    Value written = folder.get();
    if (load.trials() < Group.FEWEST_TRIALS) {
      throw written.error(
          "under three trials no regression can be told from noise, so this gate could not fail. Set trials: 5.");
    }
    Path path = written.path().toAbsolutePath().normalize();
    Baseline read =
        new Baseline(kept == null ? reference(written, path) : kept.run(), maxRegression(suite));
    check(written, new Regressions(read), trials);
    tree.put("baseline", path.toString().replace("${", "$${"));
    tree.put("max-regression", Units.formatShare(read.maxRegression()));
    baseline = read;
  }

  /** The tolerance that a suite or the flags give, or else the usual one. */
  public static double maxRegression(Section keys) {
    Optional<Value> written = keys.get("max-regression");
    if (written.isEmpty()) {
      return Baseline.USUAL_REGRESSION;
    }
    double share = written.get().parse(Units::share);
    if (share >= 1) {
      throw written.get().invalid("write a share below 100%, such as 10%");
    }
    return share;
  }

  @Nullable Baseline baseline() {
    return baseline;
  }

  List<String> warnings() {
    return warnings;
  }

  Map<String, Object> toTree() {
    return tree;
  }

  private static Reference reference(Value written, Path path) {
    try {
      return Reference.of(Analysis.of(RunFolder.open(path)), "the baseline");
    } catch (InputException e) {
      throw written.error(
          "the baseline cannot be read. "
              + e.getMessage()
              + (Files.exists(path)
                  ? ""
                  : " To record it, run with --as-baseline, or in Maven with -Dstorebench.as-baseline."));
    }
  }

  private void check(Value written, Regressions gate, List<TrialPlan> trials) {
    List<Subject> subjects =
        trials.stream()
            .filter(TrialPlan::counts)
            .map(
                trial ->
                    new Subject(
                        new Pair(trial.store().name(), trial.workload().model().orElse(null)),
                        trial.workload().name(),
                        trial.asked()))
            .distinct()
            .toList();
    Optional<String> why = gate.whyUnfit(subjects);
    if (why.isPresent()) {
      throw written.error("this baseline cannot gate the suite: " + why.get());
    }
    Set<Subject> checked = gate.partners(subjects).keySet();
    subjects.stream()
        .filter(subject -> !checked.contains(subject))
        .forEach(
            subject ->
                warnings.add(
                    "%s: the baseline lacks %s, so that is not gated."
                        .formatted(written.place(), subject.label())));
  }
}
