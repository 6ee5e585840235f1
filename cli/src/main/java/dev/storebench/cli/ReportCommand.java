package dev.storebench.cli;

import dev.storebench.config.Criteria;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.analysis.Join;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description =
        "Make a run's reports again, by the same or other criteria, or join several runs.",
    modelTransformer = ReportCommand.Flags.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench report runs/nightly",
      "  storebench report runs/redis runs/postgres --out runs/both",
      "  storebench report runs/nightly --slo '{p99: 5ms}' --require '{lost: 0}'"
    })
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", arity = "1..*", description = "A run's folder, finished or not.")
  List<Path> paths = List.of();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where the reports go. Default: the run's own folder, or for several a new one under runs/.")
  @Nullable Path out;

  @Option(
      names = "--out-under",
      paramLabel = "DIR",
      description = "Where a new folder is made, without --out. Default: runs.")
  Path under = Path.of("runs");

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  ReportCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Section flags = SuiteFlags.read(command, shell.yaml());
    List<RunFolder> folders = paths.stream().map(RunFolder::open).toList();
    Criteria criteria = criteria(flags, folders);
    if (folders.size() == 1 && out == null) {
      return Publication.publish(folders.get(0), criteria, shell);
    }
    if (out != null) {
      RunFolder.checkFree(out);
    }
    RunResult result =
        folders.size() == 1 ? Analysis.of(folders.get(0), criteria) : joined(folders, criteria);
    Path target =
        out == null
            ? DefaultFolder.claim(under, LocalDateTime.now(ZoneId.systemDefault()), result.name())
            : Files.createDirectories(out);
    return Publication.publish(result, target, shell);
  }

  private RunResult joined(List<RunFolder> folders, Criteria criteria) {
    List<String> labels = Labels.of(paths);
    Map<String, RunResult> byLabel = new LinkedHashMap<>();
    for (int i = 0; i < folders.size(); i++) {
      byLabel.put(labels.get(i), Analysis.of(folders.get(i), criteria));
    }
    return Join.of(byLabel);
  }

  /** Those of the first run, with the flags laid over them. */
  private static Criteria criteria(Section flags, List<RunFolder> folders) {
    List<TrialHeader> trials =
        folders.stream().flatMap(run -> run.trials().stream()).map(TrialFolder::header).toList();
    Criteria criteria = folders.get(0).header().criteria().overriddenBy(flags);
    Criteria.checkOperations(
        flags, trials.stream().flatMap(trial -> trial.operations().stream()).distinct().toList());
    Optional<Value> require = flags.get(SuiteKey.REQUIRE.key());
    boolean hadFaults =
        trials.stream()
            .flatMap(trial -> trial.faults().stream())
            .anyMatch(fault -> fault.notApplicable() == null);
    if (require.isPresent() && !hadFaults && criteria.require().needsFaults(audited(folders))) {
      throw require
          .get()
          .error(
              "\"recovery\" and \"lost\" need a fault, and this run had none. Remove them."
                  + " A workload with \"expect\" needs none for \"lost\".");
    }
    return criteria;
  }

  private static boolean audited(List<RunFolder> folders) {
    return folders.stream()
        .flatMap(run -> run.trials().stream())
        .flatMap(trial -> trial.events().stream())
        .anyMatch(TrialEvent.Audited.class::isInstance);
  }

  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      return SuiteFlags.add(command, List.of(SuiteKey.SLO, SuiteKey.REQUIRE, SuiteKey.RECOVERY));
    }
  }
}
