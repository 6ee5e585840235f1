package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.DefaultHost;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.Planner;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.faults.plan.FaultKind;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.Baseline;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** The suite and the flags of the commands that need a plan. */
final class SuiteArguments {
  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description = "A suite file, or a name from \"storebench list\". Flags win over it.")
  @Nullable Path suite;

  private @Nullable Baseline kept;

  /** Reads it all into a plan, and prints the plan's warnings. */
  Plan plan(CommandSpec command, Shell shell) {
    return plan(command, shell, UnaryOperator.identity());
  }

  /** The same for a command that measures nothing, and so needs no baseline. */
  Plan planUngated(CommandSpec command, Shell shell) {
    return plan(command, shell, SuiteArguments::ungated);
  }

  /** The same with {@code keep} on, whatever the suite says. */
  Plan planToKeep(CommandSpec command, Shell shell) {
    String keep = SuiteKey.KEEP.key();
    return plan(
        command,
        shell,
        keys -> ungated(keys).with(keep, Value.text(keep, Place.of(command.name()), "true")));
  }

  /** The plan that a run began with, from its saved suite unless the user names the suite again. */
  Plan planToResume(CommandSpec command, Shell shell, RunFolder run) {
    boolean saved =
        suite == null && !command.commandLine().getParseResult().hasMatchedOption("--store");
    if (saved) {
      suite = run.suiteFile();
    }
    kept = run.baseline().orElse(null);
    Plan plan = plan(command, shell);
    if (saved) {
      checkWhole(run, plan);
    }
    List<String> changed = run.changedKeys(plan.resolvedSuite());
    if (!changed.isEmpty()) {
      throw new InputException(
          Place.of(run.path()),
          "this run began with another value of %s. Give the suite and flags that it began with; %s shows them."
              .formatted(String.join(", ", changed), run.suiteFile()));
    }
    return plan;
  }

  /** The folder that {@code baseline} names, which need not exist. */
  Path baselineFolder(CommandSpec command, Shell shell) {
    return keys(command, shell.yaml())
        .get(SuiteKey.BASELINE.key())
        .orElseThrow(
            () ->
                new InputException("--as-baseline needs a folder. Add baseline: DIR to the suite."))
        .path();
  }

  private Plan plan(CommandSpec command, Shell shell, UnaryOperator<Section> adjust) {
    YamlReader yaml = shell.yaml();
    Section keys = adjust.apply(keys(command, yaml));
    Plan plan =
        Planner.plan(
            keys,
            defaultName(),
            yaml,
            Adapters.installed(),
            DefaultHost.of(shell.environment()),
            kept);
    plan.warnings().forEach(shell::warn);
    return plan;
  }

  private Section keys(CommandSpec command, YamlReader yaml) {
    Section keys = SuiteFlags.read(command, yaml);
    if (suite != null) {
      keys = read(suite, yaml).section(SuiteKey.keys()).overriddenBy(keys);
    } else if (keys.get(SuiteKey.STORES.key()).isEmpty()) {
      throw new InputException(
          "name a suite or a store: \"%1$s quickstart\", or \"%1$s --store sqlite\"."
              .formatted(command.qualifiedName()));
    }
    return keys;
  }

  private static Section ungated(Section keys) {
    return keys.without(SuiteKey.BASELINE.key(), SuiteKey.MAX_REGRESSION.key());
  }

  private static void checkWhole(RunFolder run, Plan plan) {
    boolean masked = run.header().suite().toString().contains("***");
    boolean commands =
        plan.trials().stream()
            .flatMap(trial -> trial.striking().stream())
            .anyMatch(fault -> fault.kind() == FaultKind.COMMAND);
    if (masked || commands) {
      throw new InputException(
          Place.of(run.path()),
          "the saved suite lacks %s. Repeat the command that began the run, with --resume in place of --out."
              .formatted(masked ? "its passwords" : "the folder that its commands run in"));
    }
  }

  private static Value read(Path suite, YamlReader yaml) {
    // As a path, a URL has lost a slash, and its password would no longer be recognised.
    if (suite.toString().matches("(?s)[\\w+.:-]{2,}:/.*") && !Files.exists(suite)) {
      throw new InputException("a URL is not a suite. Write --store before it.");
    }
    String name = Names.normal(suite.toString());
    if (BuiltInSuites.NAMES.contains(name) && !Files.isRegularFile(suite)) {
      return yaml.read("suite", Place.of(name), new StringReader(BuiltInSuites.text(name)));
    }
    if (name.matches("[\\w-]+") && !Files.exists(suite)) {
      throw new InputException(
          Place.of(suite),
          "there is no such file, and it is an "
              + Names.unknown("built-in suite", suite.toString(), BuiltInSuites.NAMES));
    }
    return yaml.read("suite", suite);
  }

  private @Nullable String defaultName() {
    return suite == null
        ? null
        : String.valueOf(suite.getFileName()).replaceFirst("(?i)(?<=.)\\.ya?ml$", "");
  }

  /** Adds a flag for every suite key. */
  static final class AllFlags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      return SuiteFlags.add(command, List.of(SuiteKey.values()));
    }
  }
}
