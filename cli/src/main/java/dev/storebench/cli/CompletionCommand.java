package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print the script that completes commands and flags in bash and zsh.",
    footerHeading = "%nExamples:%n",
    footer = {"  eval \"$(storebench completion)\"", "  storebench completion ~/.storebench.bash"})
final class CompletionCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Write it to this file instead.")
  @Nullable Path file;

  @Spec CommandSpec command = CommandSpec.create();

  private final Shell shell;

  CompletionCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    String script = AutoComplete.bash(command.root().name(), command.root().commandLine());
    if (file == null) {
      shell.out().print(script);
      return;
    }
    try {
      Files.writeString(file, script);
    } catch (IOException e) {
      throw new InputException(
          Place.of(file), "cannot be written. Name a file in a folder of yours.");
    }
  }
}
