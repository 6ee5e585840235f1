package dev.storebench.maven;

import static java.util.Objects.requireNonNull;

import dev.storebench.cli.Ending;
import dev.storebench.cli.Fork;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** A goal that forks commands, and fails the build with what they say. */
abstract class CommandMojo extends AbstractMojo {

  /** Does nothing. */
  @Parameter(property = "storebench.skip", defaultValue = "false")
  boolean skip;

  /** Where relative paths start from. Default: the pom's folder, or else the current one. */
  @Parameter @Nullable File directory;

  /** Where new run folders are made. Default: target/storebench. */
  @Parameter(property = "storebench.out-under")
  @Nullable String outUnder;

  @Parameter(defaultValue = "${session}", readonly = true)
  @Nullable MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  @Nullable MojoExecution execution;

  /** The commands to run, in order. */
  abstract List<Command> commands() throws MojoExecutionException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped, as storebench.skip is set.");
      return;
    }
    new Spelling(session(), execution()).check();
    // Unlike the plugin's class loader, this has the libraries that Maven itself has too. Maven
    // puts the user's dependencies first, and picks their versions over ours.
    List<Path> classPath =
        plugin().getArtifacts().stream().map(artifact -> artifact.getFile().toPath()).toList();
    // As with a test's output, -q does not hide it.
    Fork fork = new Fork(classPath, directory(), System.out::println);
    List<String> failures = new ArrayList<>();
    for (Command command : commands()) {
      Ending ending = run(fork, command);
      if (ending.kind() != Ending.Kind.PASSED) {
        failures.add(command.failure(ending));
      }
      if (ending.kind() == Ending.Kind.INTERRUPTED) {
        break;
      }
    }
    if (!failures.isEmpty()) {
      throw new MojoFailureException("\n" + String.join("\n", failures) + "\n");
    }
  }

  final MavenSession session() {
    return requireNonNull(session);
  }

  final MojoExecution execution() {
    return requireNonNull(execution);
  }

  final Path directory() {
    if (directory != null) {
      return directory.toPath();
    }
    File base = project().getBasedir();
    return base == null ? Path.of(session().getExecutionRootDirectory()) : base.toPath();
  }

  /** Where new run folders are made. */
  final Path runs() {
    if (outUnder != null) {
      return Path.of(outUnder);
    }
    Path target =
        project().getBasedir() == null
            ? directory().resolve("target")
            : Path.of(project().getBuild().getDirectory());
    return target.resolve("storebench");
  }

  final MavenProject project() {
    return session().getCurrentProject();
  }

  private PluginDescriptor plugin() {
    return execution().getMojoDescriptor().getPluginDescriptor();
  }

  private Ending run(Fork fork, Command command) throws MojoExecutionException {
    try {
      return fork.run(command.arguments(getLog().isDebugEnabled()));
    } catch (IOException e) {
      throw new MojoExecutionException("storebench cannot be started: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new MojoExecutionException("storebench was interrupted.", e);
    }
  }
}
