package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.engine.plan.YcsbPlanner;
import dev.storebench.engine.run.Finished;
import dev.storebench.engine.run.Preflight;
import dev.storebench.engine.run.Progress;
import dev.storebench.engine.run.Run;
import dev.storebench.engine.trial.Phase;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunLock;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialHeader;
import dev.storebench.results.raw.YcsbCounts;
import dev.storebench.results.report.Reports;
import dev.storebench.results.report.YcsbLines;
import dev.storebench.workloads.YcsbJob;
import dev.storebench.workloads.YcsbSettings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "ycsb",
    description = "Load or run as YCSB does, with its flags, properties and output.",
    modelTransformer = YcsbCommand.Flags.class,
    customSynopsis = "storebench ycsb load|run BINDING [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench ycsb load rocksdb -P workloads/workloada -p rocksdb.dir=/tmp/ycsb",
      "  storebench ycsb run rocksdb -P workloads/workloada -p rocksdb.dir=/tmp/ycsb -s",
      "  storebench ycsb run redis -P workloads/workloadb -p redis.host=localhost -target 2000"
    })
final class YcsbCommand implements Callable<Integer> {
  private static final int OPERATIONS_FAILED = 1;

  @Parameters(
      index = "0",
      paramLabel = "load|run",
      completionCandidates = Kinds.class,
      description = "Insert the records, or do the operations on them.")
  String kind = "";

  @Parameters(
      index = "1",
      paramLabel = "BINDING",
      completionCandidates = Bindings.class,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  String binding = "";

  /** Taken here, since picocli would quote them, and one may be a password. */
  @Parameters(index = "2..*", hidden = true)
  List<String> strays = new ArrayList<>();

  @Mixin YcsbArguments arguments = new YcsbArguments();

  @Mixin Destination destination = new Destination();

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  YcsbCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws InterruptedException {
    if (!strays.isEmpty()) {
      throw new InputException(
          "a word belongs to no flag. Each property needs a -p of its own, and a value with spaces"
              + " needs quotes.");
    }
    YcsbJob.Kind asked =
        Value.text("command", Place.of("the command line"), kind).choice(YcsbJob.Kind.class);
    YcsbSettings settings = arguments.settings(asked, binding);
    YcsbPlanner planner = new YcsbPlanner(binding, settings, Adapters.installed());
    YcsbJob job = settings.job(asked, arguments.jvmArguments());
    Plan plan = planner.plan(job, SuiteFlags.read(command, shell.yaml()));
    YcsbOutput output = YcsbOutput.read(settings, shell);
    plan.warnings().forEach(shell::warn);
    plan.checkMachine();
    destination.checkFree();
    RunFolder folder = destination.create(plan);
    Progress progress = new Notes(shell);
    Run run = new Run(plan, folder, new Finished(folder), new Preflight(plan, progress), progress);
    try (RunLock unusedLock = RunLock.take(folder.path());
        ShutdownHold unused = new ShutdownHold(run::interrupt)) {
      shell.err().println(opening(job, settings) + " Writing to " + folder.path());
      run.execute();
      return publish(folder, output);
    }
  }

  private String opening(YcsbJob job, YcsbSettings settings) {
    List<String> limits = new ArrayList<>();
    if (job.count() > 0) {
      limits.add(String.format(Locale.ROOT, "%,d operations", job.count()));
    }
    settings.limit("maxexecutiontime").ifPresent(time -> limits.add(time.text() + " s"));
    return "%s on %s, table %s, until %s."
        .formatted(
            job.name(),
            binding,
            job.client().table(),
            limits.isEmpty() ? "Ctrl-C" : String.join(" or ", limits));
  }

  private int publish(RunFolder folder, YcsbOutput output) {
    RunResult result = Analysis.of(folder);
    int exitCode = result.exitCode();
    for (TrialResult trial : result.trials()) {
      TrialFolder record = folder.trials().get(0);
      output.write(record, trial, shell);
      YcsbLines.counts(record).ifPresent(counts -> comment(trial, counts));
      long failed = trial.errors().stream().mapToLong(Interval.ErrorTally::count).sum();
      if (failed > 0 && trial.status() != Status.FAILED) {
        shell.fail(
            "%s failed. The commonest error: %s"
                .formatted(Wording.count(failed, "operation"), trial.errors().get(0).sample()));
        exitCode = Math.max(exitCode, OPERATIONS_FAILED);
      }
    }
    Reports.write(result, folder.path());
    shell.err().println(Publication.REPORT + folder.path().resolve("report.html"));
    return exitCode;
  }

  /** Says what YCSB's lines do not. */
  private void comment(TrialResult trial, YcsbCounts counts) {
    Optional.ofNullable(trial.profile()).ifPresent(store -> shell.err().println(store.promise()));
    Double fromDue = trial.whole().okLatencyMs().p99();
    Double fromSend = trial.whole().serviceTimeMs().p99();
    if (trial.rate() != null && !counts.slipped() && fromDue != null && fromSend != null) {
      shell
          .err()
          .printf(
              Locale.ROOT,
              "Of all successful operations, p99 is %,.0f us from the send, and %,.0f us from the due time.%n",
              1000 * fromSend,
              1000 * fromDue);
    }
    if (counts.retries() > 0) {
      shell.warn(
          "inserts were sent again %s. A record counts once, with the time of all its tries."
              .formatted(Wording.count(counts.retries(), "time")));
    }
    trial.warnings().stream()
        // Its advice is a key of suites, and rate-not-sustained says the same.
        .filter(warning -> !warning.code().equals("in-flight-limit"))
        .forEach(warning -> shell.warn(warning.message()));
    if (trial.status() == Status.COMPLETE && !trial.valid()) {
      shell.fail("storebench's own lateness makes these figures invalid.");
    }
    trial.requirements().stream()
        .filter(verdict -> !verdict.met())
        .forEach(verdict -> shell.fail(verdict.message()));
  }

  /** YCSB shows no progress but its status lines, which come as notes. */
  private record Notes(Shell shell) implements Progress {
    @Override
    public void trial(int number, int of, TrialHeader header) {}

    @Override
    public void phase(Phase phase, long total) {}

    @Override
    public void advance(long done, String detail) {}

    @Override
    public void note(String line) {
      shell.err().println(line);
    }
  }

  static final class Kinds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(YcsbJob.Kind.values()).map(Names::of).iterator();
    }
  }

  static final class Bindings implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return YcsbPlanner.bindings(Adapters.installed()).iterator();
    }
  }

  /** Adds the suite keys that YCSB has no property for. */
  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().overwrittenOptionsAllowed(true).posixClusteredShortOptionsAllowed(false);
      SuiteFlags.add(command, List.of(SuiteKey.NAME, SuiteKey.REQUIRE, SuiteKey.PACING));
      return command
          .addOption(flag("--timeout", "TIME", "How long an operation may take. Default: 60s."))
          .addOption(
              flag("--seed", "NUMBER", "Fixes the operations. Default: a new one each time."));
    }

    private static OptionSpec flag(String name, String label, String description) {
      return OptionSpec.builder(name)
          .paramLabel(label)
          .description(description)
          .type(String.class)
          .build();
    }
  }
}
