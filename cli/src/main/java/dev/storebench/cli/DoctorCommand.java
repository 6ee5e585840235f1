package dev.storebench.cli;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.DefaultHost.Kind;
import dev.storebench.engine.plan.Plan;
import dev.storebench.faults.container.Engine;
import dev.storebench.servers.Source;
import dev.storebench.servers.UnavailableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "doctor",
    description =
        "Show which stores can start here, how to get the others, and whether a suite's containers fit.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench doctor",
      "  storebench doctor suite.yaml",
      "  storebench doctor --install",
      "  storebench doctor --install mongodb cassandra"
    })
final class DoctorCommand implements Callable<Integer> {
  @Option(
      names = "--install",
      arity = "0..*",
      paramLabel = "TYPE",
      description = "First install what these stores lack, or all stores if none is named.")
  @Nullable List<String> install;

  @Mixin SuiteArguments arguments = new SuiteArguments();
  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  DoctorCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Adapters adapters = Adapters.installed();
    List<Adapter> wanted = wanted(adapters);
    Plan plan = arguments.suite == null ? null : arguments.planUngated(command, shell);
    try (ShutdownHold unused = new ShutdownHold(Thread.currentThread()::interrupt)) {
      boolean gotAll = true;
      for (Adapter adapter : wanted) {
        gotAll &= install(adapter);
      }
      new Checkup(shell).print(adapters.all());
      return checkContainers(adapters, plan) && gotAll ? 0 : Main.NOT_MEASURED;
    } catch (InterruptedException e) {
      return Main.NOT_MEASURED;
    }
  }

  /** False if the plan has containers, and the engine is missing or too small for them. */
  private boolean checkContainers(Adapters adapters, @Nullable Plan plan) throws IOException {
    boolean needed = plan != null && plan.trials().stream().anyMatch(t -> t.container() != null);
    if (!needed && Kind.chosenIn(shell.environment()).equals(Optional.of(Kind.PROCESS))) {
      return true;
    }
    Optional<Engine> engine = Engine.find();
    if (engine.isEmpty()) {
      Columns rows = new Columns();
      rows.add("engine", "cannot run", Engine.NONE);
      rows.print("Containers", shell.out());
      return !needed;
    }
    ContainerCheckup checkup = new ContainerCheckup(engine.get());
    checkup.print(adapters.all(), shell.out());
    return plan == null || checkup.print(plan, shell.out());
  }

  private List<Adapter> wanted(Adapters adapters) {
    if (install == null) {
      return List.of();
    }
    if (install.isEmpty()) {
      return adapters.all();
    }
    List<String> types = adapters.all().stream().map(Adapter::type).toList();
    return install.stream()
        .map(
            type ->
                adapters
                    .ofType(type)
                    .orElseThrow(() -> new InputException(Names.unknown("store", type, types))))
        .distinct()
        .toList();
  }

  /** What only a topology needs is got too, where it can be. The table then shows what cannot. */
  private boolean install(Adapter adapter) throws InterruptedException {
    List<Software> software =
        new ArrayList<>(adapter.recipe().map(Recipe::software).orElse(List.of()));
    StoreSettings settings = StoreSettings.of(adapter.type());
    for (Topology topology : adapter.recipe().map(Recipe::topologies).orElse(List.of())) {
      if (shell.servers().find(topology.software(), settings).stream()
          .noneMatch(Source.Missing.class::isInstance)) {
        software.addAll(topology.software());
      }
    }
    try {
      shell.servers().get(software, settings, shell.err()::println);
      return true;
    } catch (UnavailableException e) {
      shell.fail(e.reason());
      return false;
    }
  }
}
