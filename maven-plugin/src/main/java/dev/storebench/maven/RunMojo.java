package dev.storebench.maven;

import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Runs suites, each into a new folder under target/storebench. Fails the build on a missed
 * requirement, on a regression from the baseline, or if a suite could not be measured.
 */
@Mojo(name = "run", defaultPhase = LifecyclePhase.VERIFY, requiresProject = false)
public final class RunMojo extends SuiteMojo {
  /** The run's folder, which must not hold a run. For one suite only. */
  @Parameter(property = "storebench.out")
  @Nullable String out;

  /** The folder of an interrupted run to finish. */
  @Parameter(property = "storebench.resume")
  @Nullable String resume;

  /** Writes the run to the folder that its baseline names, for later runs to be held to. */
  @Parameter(property = "storebench.as-baseline", defaultValue = "false")
  boolean asBaseline;

  @Override
  List<Command> commands() throws MojoExecutionException {
    List<Command> commands = resume == null ? forEachSuite("run") : once("run");
    if (out != null && commands.size() > 1) {
      throw new MojoExecutionException(
          "storebench.out holds one run, and there are %s suites. Name one in storebench.suite."
              .formatted(commands.size()));
    }
    for (Command command : commands) {
      command
          .flag("out", out)
          .flag("out-under", runs())
          .flag("resume", resume)
          .flag("as-baseline", asBaseline ? true : null);
    }
    return commands;
  }
}
