package dev.storebench.maven;

import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Validates suites, and prints their plans and estimated times. Starts nothing. */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.TEST,
    requiresProject = false,
    threadSafe = true)
public final class CheckMojo extends SuiteMojo {
  @Override
  List<Command> commands() throws MojoExecutionException {
    return forEachSuite("check");
  }
}
