package dev.storebench.maven;

import dev.storebench.cli.Ending;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command line of the CLI. It may hold passwords, so it is never shown. */
final class Command {
  private final String subject;
  private final List<String> flags = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();

  /** The subject is what a failure's message calls it. */
  Command(String name, String subject) {
    this.subject = subject;
    flags.add(name);
  }

  /** Adds a flag, unless its value is null. */
  Command flag(String name, @Nullable Object value) {
    if (value != null) {
      flags.add("--" + name + "=" + value);
    }
    return this;
  }

  /** Adds an operand, unless it is null. */
  Command operand(@Nullable String operand) {
    if (operand != null) {
      operands.add(operand);
    }
    return this;
  }

  List<String> arguments(boolean debug) {
    List<String> arguments = new ArrayList<>(flags);
    if (debug) {
      arguments.add("--debug");
    }
    arguments.add("--");
    arguments.addAll(operands);
    return arguments;
  }

  /** What the build fails with. */
  String failure(Ending ending) {
    List<String> lines = new ArrayList<>();
    lines.add(
        subject
            + switch (ending.kind()) {
              case PASSED, MISSED -> " did not pass:";
              case BAD_INPUT -> " was refused:";
              case NOT_MEASURED -> " could not be measured:";
              case INTERRUPTED -> " was interrupted:";
            });
    ending.problems().forEach(problem -> lines.add("  " + problem));
    if (ending.kind() == Ending.Kind.BAD_INPUT && String.join("", lines).contains("--")) {
      lines.add("  In Maven, --KEY is -Dstorebench.KEY, and a list is written [a, b].");
    }
    Path folder = ending.folder();
    if (folder != null) {
      lines.add("  Report: " + folder.resolve("report.html"));
    }
    return String.join("\n", lines);
  }
}
