package dev.storebench.cli;

import dev.storebench.engine.plan.Adapters;
import dev.storebench.workloads.WorkloadReader;
import picocli.CommandLine.Command;

@Command(name = "list", description = "Show the built-in suites, workloads and stores.")
final class ListCommand implements Runnable {
  private final Shell shell;

  ListCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    Columns suites = new Columns();
    BuiltInSuites.NAMES.forEach(name -> suites.add(name, BuiltInSuites.description(name)));
    suites.print("Suites (storebench run NAME)", shell.out());

    Columns workloads = new Columns();
    WorkloadReader.builtIn()
        .forEach(workload -> workloads.add(workload.name(), workload.summary()));
    workloads.print("Workloads (--workload NAME)", shell.out());

    Columns stores = new Columns();
    Adapters.installed()
        .all()
        .forEach(adapter -> stores.add(adapter.type(), adapter.description()));
    stores.print("Stores (--store NAME)", shell.out());
  }
}
