package dev.storebench.cli;

import dev.storebench.config.Criteria;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.results.folder.RunFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Make a run's reports again from its raw record, by the same or other criteria.",
    modelTransformer = ReportCommand.Flags.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench report runs/nightly",
      "  storebench report runs/nightly --slo '{p99: 5ms}' --require '{lost: 0}'"
    })
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "The folder of one run, finished or not.")
  Path path = Path.of("");

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  ReportCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    Section flags = SuiteFlags.read(command, shell.yaml());
    RunFolder folder = RunFolder.open(path);
    Criteria criteria = folder.header().criteria().overriddenBy(flags);
    Optional<Value> require = flags.get(SuiteKey.REQUIRE.key());
    if (require.isPresent() && criteria.require().needsFaults() && !hadFaults(folder)) {
      throw require
          .get()
          .error("\"recovery\" and \"lost\" need a fault, and this run had none. Remove them.");
    }
    return Publication.publish(folder, criteria, shell);
  }

  private static boolean hadFaults(RunFolder folder) {
    return folder.trials().stream()
        .flatMap(trial -> trial.header().faults().stream())
        .anyMatch(fault -> fault.notApplicable() == null);
  }

  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      return SuiteFlags.add(command, List.of(SuiteKey.SLO, SuiteKey.REQUIRE, SuiteKey.RECOVERY));
    }
  }
}
