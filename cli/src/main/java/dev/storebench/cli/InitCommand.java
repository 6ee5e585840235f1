package dev.storebench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description = "Write a commented suite, and its schema for editors. Never overwrites a file.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench init",
      "  storebench init nightly.yaml",
      "  storebench init --schema > " + BuiltInSuites.SCHEMA
    })
final class InitCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: suite.yaml.")
  @Nullable Path file;

  @Option(names = "--schema", description = "Only print the JSON Schema of suites and workloads.")
  boolean onlySchema;

  private final Shell shell;

  InitCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    if (onlySchema) {
      if (file != null) {
        throw new InputException("--schema prints, and takes no file. Write > before the file.");
      }
      shell.out().print(BuiltInSuites.schema());
      return;
    }
    Path suite = file == null ? Path.of("suite.yaml") : file;
    create(suite, BuiltInSuites.starter());
    // A copy beside the suite needs no network, and is found in every checkout.
    Path schema = suite.resolveSibling(BuiltInSuites.SCHEMA);
    if (!Files.exists(schema, LinkOption.NOFOLLOW_LINKS)) {
      create(schema, BuiltInSuites.schema());
      shell.out().println("Wrote " + schema + ", for completion in editors.");
    } else if (!current(schema)) {
      shell.warn(
          "%1$s is not this version's schema. To replace it: storebench init --schema > %1$s"
              .formatted(schema));
    }
    shell.out().println("Wrote " + suite + ". Edit it, then: storebench run " + suite);
  }

  private static boolean current(Path schema) {
    try {
      return Arrays.equals(Files.readAllBytes(schema), BuiltInSuites.schema().getBytes(UTF_8));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Never overwrites. */
  static void create(Path file, String text) {
    Place place = Place.of(file);
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InputException(place, "this already exists. Name a new file.");
    } catch (NoSuchFileException e) {
      throw new InputException(place, "its folder does not exist. Make it first.");
    } catch (AccessDeniedException e) {
      throw new InputException(place, "there is no permission to write here.");
    } catch (IOException e) {
      throw new InputException(place, "cannot be written: " + e.getMessage());
    }
  }
}
