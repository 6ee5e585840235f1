package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.engine.plan.SuiteWorkloads;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.statements.StatementWorkload;
import dev.storebench.workloads.trace.Trace;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "sample",
    description = "Print a workload's requests as CSV. Starts nothing.",
    modelTransformer = SampleCommand.Flags.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench sample --workload ycsb-d --count 10",
      "  storebench sample --workload profiles.yaml --records 5b --count 1m > requests.csv"
    })
final class SampleCommand implements Runnable {
  @Option(names = "--count", paramLabel = "COUNT", description = "How many. Default: 20.")
  String count = "20";

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "Requests a second, for a hot set that moves. Default: 1000.")
  String rate = "1000";

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  SampleCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    long rows = Value.text("count", Place.of("--count"), count).count(0, Long.MAX_VALUE);
    Value pace = Value.text("rate", Place.of("--rate"), rate);
    double perSecond = pace.parse(Units::rate);
    if (perSecond <= 0) {
      throw pace.invalid("it must be above 0");
    }
    SuiteWorkloads workloads =
        new SuiteWorkloads(SuiteFlags.read(command, shell.yaml()), shell.yaml());
    if (workloads.all().size() > 1) {
      throw new InputException(Place.of("--workload"), "sample takes one workload at a time.");
    }
    workloads.warnings().forEach(shell::warn);
    Workload workload = workloads.all().get(0);
    Sheet sheet = new Sheet(shell.out(), rows);
    if (workload instanceof Trace trace) {
      TraceSample.print(trace, sheet);
    } else if (workload instanceof StatementWorkload statements) {
      StatementSample.print(statements, workloads.records(), workloads.seed(), sheet);
    } else {
      PortableSample.print(
          (PortableWorkload) workload, workloads.records(), workloads.seed(), perSecond, sheet);
    }
  }

  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      return SuiteFlags.add(command, List.of(SuiteKey.WORKLOAD, SuiteKey.RECORDS, SuiteKey.SEED));
    }
  }
}
