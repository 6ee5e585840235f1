package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Write a commented suite to start from. Never overwrites a file.",
    footerHeading = "%nExamples:%n",
    footer = {"  storebench init", "  storebench init nightly.yaml"})
final class InitCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: suite.yaml.")
  Path file = Path.of("suite.yaml");

  private final Shell shell;

  InitCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    Place place = Place.of(file);
    try {
      Files.writeString(file, BuiltInSuites.starter(), StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InputException(place, "this already exists. Name a new file.");
    } catch (NoSuchFileException e) {
      throw new InputException(place, "its folder does not exist. Make it first.");
    } catch (AccessDeniedException e) {
      throw new InputException(place, "there is no permission to write here.");
    } catch (IOException e) {
      throw new InputException(place, "cannot be written: " + e.getMessage());
    }
    shell.out().println("Wrote " + file + ". Edit it, then: storebench run " + file);
  }
}
