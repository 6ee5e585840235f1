package dev.storebench.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Makes a run's reports again, by the same or other criteria, or joins several runs. */
@Mojo(name = "report", aggregator = true, requiresProject = false, threadSafe = true)
public final class ReportMojo extends CommandMojo {
  /** A run's folder, or several with commas between them. */
  @Parameter(property = "storebench.run", required = true)
  List<String> run = List.of();

  /** Where the reports go. Default: the run's own folder, or for several a new one. */
  @Parameter(property = "storebench.out")
  @Nullable String out;

  /** What a good request is, such as {p99: 20ms}. */
  @Parameter(property = "storebench.slo")
  @Nullable String slo;

  /** What must hold for the build to pass, such as {p99: 50ms, lost: 0}. */
  @Parameter(property = "storebench.require")
  @Nullable String require;

  /** How recovery from a fault is judged, such as {good: 95%, settle: 5s}. */
  @Parameter(property = "storebench.recovery")
  @Nullable String recovery;

  @Override
  List<Command> commands() {
    Command command =
        new Command("report", "The run")
            .flag("out", out)
            .flag("out-under", runs())
            .flag("slo", slo)
            .flag("require", require)
            .flag("recovery", recovery);
    run.forEach(command::operand);
    return List.of(command);
  }
}
