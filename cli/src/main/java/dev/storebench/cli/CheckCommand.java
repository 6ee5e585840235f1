package dev.storebench.cli;

import dev.storebench.engine.plan.Plan;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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
    return 0;
  }
}
