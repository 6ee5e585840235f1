package dev.storebench.cli;

import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.run.Run;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    description = "Run a suite, print a comparison and write the reports.",
    modelTransformer = SuiteArguments.AllFlags.class,
    abbreviateSynopsis = true,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench run quickstart",
      "  storebench run suite.yaml --trials 5 --out runs/nightly",
      "  storebench run --store sqlite --store rocksdb --workload ycsb-b --rate 500",
      "  storebench run --store redis --rate 1k --fault '{at: 10s, do: pause, for: 2s}'",
      "  storebench run --store redis://localhost:6379 --rate 5k --require '{p99: 5ms}'"
    })
final class RunCommand implements Callable<Integer> {
  @Mixin SuiteArguments arguments = new SuiteArguments();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The run's folder, which must not hold a run. Default: runs/<time>-<name>.")
  @Nullable Path out;

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  RunCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws InterruptedException {
    Plan plan = arguments.plan(command, shell);
    plan.checkMachine();
    RunFolder folder = createFolder(plan);
    TerminalProgress progress = TerminalProgress.on(shell);
    Run run = new Run(plan, folder, progress);
    Runnable askToEnd =
        () -> {
          run.interrupt();
          progress.print("Interrupted. Undoing faults, stopping nodes and writing the report.");
        };
    try (ShutdownHold unused = new ShutdownHold(askToEnd)) {
      progress.print(new PlanOutline(plan).headline() + " Writing to " + folder.path());
      try (progress) {
        run.execute();
      }
      progress.print("");
      return Publication.publish(folder, plan.criteria(), shell);
    }
  }

  private RunFolder createFolder(Plan plan) {
    ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
    return RunFolder.create(
        out != null
            ? out
            : DefaultFolder.claim(Path.of("runs"), now.toLocalDateTime(), plan.name()),
        new RunHeader(
            plan.name(),
            Main.version(),
            now.toInstant(),
            plan.trials().size(),
            plan.resolvedSuite(),
            plan.criteria(),
            Environment.current(),
            plan.notApplicable()));
  }
}
