package dev.storebench.cli;

import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.run.Preflight;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = "Validate a suite, and print its plan and estimated time. Starts nothing.",
    modelTransformer = SuiteArguments.AllFlags.class,
    abbreviateSynopsis = true,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  storebench check suite.yaml", "  storebench check quickstart --trials 5"})
final class CheckCommand implements Callable<Integer> {
  @Mixin SuiteArguments arguments = new SuiteArguments();

  @Option(
      names = "--statements",
      description =
          "Also start the stores, and try the statements and their answers on a little data.")
  boolean statements;

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  CheckCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws InterruptedException {
    Plan plan = arguments.plan(command, shell);
    new PlanOutline(plan).print(shell.servers(), shell.out());
    plan.checkMachine();
    if (statements) {
      Optional<Preflight> preflight = Vetting.of(plan, shell);
      preflight.ifPresent(done -> done.findings().forEach(shell.out()::println));
      return preflight.filter(Preflight::reachedAll).isPresent() ? 0 : Main.NOT_MEASURED;
    }
    return 0;
  }
}
