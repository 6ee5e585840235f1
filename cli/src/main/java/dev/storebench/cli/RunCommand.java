package dev.storebench.cli;

import dev.storebench.config.Generator;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.engine.plan.Generators;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.run.Finished;
import dev.storebench.engine.run.Preflight;
import dev.storebench.engine.run.Run;
import dev.storebench.kubernetes.Order;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.Part;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunLock;
import dev.storebench.results.model.Group;
import dev.storebench.results.raw.Status;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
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
      "  storebench run --resume runs/nightly",
      "  storebench run suite.yaml --kubernetes 8 --image registry.example/storebench",
      "  storebench run --store redis --rate find --slo '{p99: 10ms}'",
      "  storebench run --store sqlite --store rocksdb --workload ycsb-b --rate 500",
      "  storebench run --store redis --rate 1k --fault '{at: 10s, do: pause, for: 2s}'",
      "  storebench run --store redis://localhost:6379 --rate 5k --require '{p99: 5ms}'"
    })
final class RunCommand implements Callable<Integer> {
  @Mixin SuiteArguments arguments = new SuiteArguments();

  @Mixin Destination destination = new Destination();

  @Option(
      names = "--as-baseline",
      description =
          "Write the run to the folder that baseline names, for later runs to be held to.")
  boolean asBaseline;

  @Option(
      names = "--resume",
      paramLabel = "DIR",
      description = "Finish the run in this folder, without repeating its finished trials.")
  @Nullable Path resume;

  @Mixin Sharing sharing = new Sharing();

  @Mixin Timetable timetable = new Timetable();

  @Mixin KubernetesFlags kubernetes = new KubernetesFlags();

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  RunCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (asBaseline && (destination.out != null || resume != null)) {
      throw new InputException("--as-baseline names the folder itself. Remove --out and --resume.");
    }
    Optional<Generator> generator = sharing.generator();
    if (generator.isPresent() && (asBaseline || resume != null)) {
      throw new InputException(
          "one generator cannot resume or be a baseline. Repeat the run, and merge it.");
    }
    if (kubernetes.asked(command)) {
      return onKubernetes();
    }
    if (generator.isEmpty() && (timetable.given() || !sharing.dataSet.name.isEmpty())) {
      throw new InputException(
          "--start-at, --gap and --data-set are for generators. Add --generator I/N.");
    }
    if (resume != null) {
      return resume(resume);
    }
    Plan whole =
        sharing.dataSet.applyTo(asBaseline ? planBaseline() : arguments.plan(command, shell));
    Optional<Part> part = generator.map(own -> part(own, whole));
    Plan plan =
        part.map(
                own ->
                    Generators.planOf(
                        whole, own.generator(), own.startAt(), Duration.ofNanos(own.gapNanos())))
            .orElse(whole);
    plan.checkMachine();
    destination.checkFree();
    Optional<Preflight> preflight = Vetting.of(plan, shell);
    if (preflight.isEmpty()) {
      return Main.NOT_MEASURED;
    }
    RunFolder folder = destination.create(plan);
    try (RunLock unused = RunLock.take(folder.path())) {
      Optional.ofNullable(plan.baseline()).ifPresent(folder::keep);
      part.ifPresent(folder::mark);
      String opening = new PlanOutline(plan).headline() + " Writing to " + folder.path();
      return run(plan, folder, new Finished(folder), preflight.get(), opening);
    }
  }

  private int onKubernetes() throws InterruptedException {
    Plan plan = asBaseline ? planBaseline() : arguments.plan(command, shell);
    Order order = kubernetes.order(plan, sharing.dataSet.name, timetable.gap(plan));
    KubernetesLaunch launch = new KubernetesLaunch(order, destination, shell);
    return kubernetes.dryRun ? launch.show() : launch.run();
  }

  private Part part(Generator generator, Plan plan) {
    Generators.check(plan);
    return new Part(
        generator,
        timetable.startAt(Instant.now()),
        timetable.gap(plan).toNanos(),
        sharing.dataSet.name);
  }

  /** A part's figures are not the store's, so it gets no report. */
  private int tellOfPart(Part part, RunFolder folder) {
    boolean complete = folder.status() == Status.COMPLETE;
    shell
        .out()
        .println(
            "Generator %s %s. Gather all %d folders, and add them up: storebench merge DIR..."
                .formatted(
                    part.generator().label(),
                    complete ? "is done, in " + folder.path() : "did not finish",
                    part.generator().count()));
    return complete ? 0 : Main.NOT_MEASURED;
  }

  private Plan planBaseline() {
    Path folder = arguments.baselineFolder(command, shell);
    Plan plan = arguments.planUngated(command, shell);
    if (plan.trials().stream().allMatch(trial -> trial.trial() < Group.FEWEST_TRIALS)) {
      throw new InputException("a baseline needs three trials or more. Set trials: 5.");
    }
    try {
      RunFolder.checkFree(folder);
    } catch (InputException taken) {
      throw new InputException(
          Place.of(folder),
          "a baseline cannot be written here. If this is the old one, remove it first.");
    }
    destination.out = folder;
    return plan;
  }

  private int resume(Path path) throws InterruptedException {
    if (destination.out != null) {
      throw new InputException("a resumed run stays in its folder. Remove --out.");
    }
    if (RunFolder.open(path).part().isPresent()) {
      throw new InputException(Place.of(path), "one generator cannot be resumed. Repeat the run.");
    }
    Plan plan = arguments.planToResume(command, shell, RunFolder.open(path));
    plan.checkMachine();
    try (RunLock unused = RunLock.take(path)) {
      RunFolder folder = RunFolder.open(path);
      Finished finished = new Finished(folder);
      if (folder.status() == Status.COMPLETE && finished.unfinished().isEmpty()) {
        shell.warn("this run has nothing left to run, so only its reports are made again.");
        return Publication.publish(folder, plan.criteria(), shell);
      }
      Optional<Preflight> preflight = Vetting.of(plan, shell);
      if (preflight.isEmpty()) {
        return Main.NOT_MEASURED;
      }
      folder.resume(finished.unfinished(), Instant.now(), Main.version(), Environment.current());
      String opening =
          "%s: resuming after %s, in %s"
              .formatted(plan.name(), Wording.count(finished.count(), "finished trial"), path);
      return run(plan, folder, finished, preflight.get(), opening);
    }
  }

  private int run(
      Plan plan, RunFolder folder, Finished finished, Preflight preflight, String opening) {
    TerminalProgress progress = TerminalProgress.on(shell);
    Run run = new Run(plan, folder, finished, preflight, progress);
    Runnable askToEnd =
        () -> {
          run.interrupt();
          progress.print("Interrupted. Undoing faults, stopping nodes and writing the report.");
        };
    try (ShutdownHold unused = new ShutdownHold(askToEnd)) {
      progress.print(opening);
      try (progress) {
        run.execute();
      } catch (UncheckedIOException e) {
        throw new UncheckedIOException(
            "%s\nThe finished trials are saved. To go on: %s"
                .formatted(e.getMessage(), resumption(folder)),
            e.getCause());
      }
      progress.print("");
      Optional<Part> part = folder.part();
      if (part.isPresent()) {
        return tellOfPart(part.get(), folder);
      }
      int exitCode = Publication.publish(folder, plan.criteria(), shell);
      if (folder.status() == Status.INTERRUPTED) {
        progress.print("To finish it: " + resumption(folder));
      }
      return exitCode;
    }
  }

  /** The command that goes on with the run. */
  private String resumption(RunFolder folder) {
    return ExtraJars.named(command.root().commandLine().getParseResult()).stream()
        .map(jar -> " " + ExtraJars.FLAG + " " + jar)
        .collect(Collectors.joining("", "storebench run --resume " + folder.path(), ""));
  }
}
