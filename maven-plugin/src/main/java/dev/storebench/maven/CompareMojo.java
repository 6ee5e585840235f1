package dev.storebench.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Holds a run against an earlier one, and fails the build on a regression. */
@Mojo(name = "compare", aggregator = true, requiresProject = false, threadSafe = true)
public final class CompareMojo extends CommandMojo {
  /** The earlier run's folder. */
  @Parameter(property = "storebench.baseline", required = true)
  @Nullable String baseline;

  /** The folder of the run to judge. */
  @Parameter(property = "storebench.run", required = true)
  @Nullable String run;

  /** How much worse than the baseline a figure may be, such as 10%. */
  @Parameter(property = "storebench.max-regression")
  @Nullable String maxRegression;

  @Override
  List<Command> commands() {
    return List.of(
        new Command("compare", "The run")
            .flag("max-regression", maxRegression)
            .operand(baseline)
            .operand(run));
  }
}
