package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.engine.plan.SuiteGate;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.compare.Regressions;
import dev.storebench.results.compare.Regressions.Subject;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.report.TerminalSummary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Hold a run against an earlier one, and exit with 1 on a regression.",
    modelTransformer = CompareCommand.Flags.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench compare runs/main runs/branch",
      "  storebench compare runs/main runs/branch --max-regression 10%%"
    })
final class CompareCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "BASE", description = "The earlier run's folder.")
  Path base = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The folder of the run to judge.")
  Path candidate = Path.of("");

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  CompareCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    double tolerance = SuiteGate.maxRegression(SuiteFlags.read(command, shell.yaml()));
    Reference before = Reference.of(Analysis.of(RunFolder.open(base)), "the baseline");
    RunResult run = Analysis.of(RunFolder.open(candidate));
    Regressions regressions = new Regressions(new Baseline(before, tolerance));
    List<Subject> subjects = run.groups().stream().map(Subject::of).toList();
    refuse(base, regressions.whyUnfit(subjects));
    Set<Subject> checked = regressions.partners(subjects).keySet();
    refuse(
        candidate,
        Regressions.whyTooFew(
            run.groups().stream().filter(group -> checked.contains(Subject.of(group))).toList()));
    Gate gate = regressions.of(Reference.of(run, "the new run"));
    shell.out().print(TerminalSummary.of(gate));
    if (!gate.regressed() && !run.measured()) {
      shell.fail(candidate + " is not complete and valid, so it cannot pass. Its report says why.");
      return Main.NOT_MEASURED;
    }
    return gate.exitCode();
  }

  private static void refuse(Path folder, Optional<String> why) {
    if (why.isPresent()) {
      throw new InputException(Place.of(folder), why.get());
    }
  }

  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      return SuiteFlags.add(command, List.of(SuiteKey.MAX_REGRESSION));
    }
  }
}
