package dev.storebench.faults.run;

import dev.storebench.config.Secrets;
import dev.storebench.config.Units;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Deferred;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.ShellCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/**
 * One {@code command} fault, from its {@code run} to the end of its {@code undo}. Its messages name
 * the log and never quote it, since a command may print the secrets that it was given.
 */
final class CommandFault {
  // The text travels in the environment: any user of the machine can read a command line.
  private static final String VARIABLE = "STOREBENCH_COMMAND";
  private static final List<String> SHELL = List.of("sh", "-c", "eval \"$" + VARIABLE + "\"");
  private static final Duration POLL = Duration.ofMillis(10);

  private final Fault fault;
  private final Host host;
  private final Path log;
  private final Ending ending;
  private final FaultReport report;

  CommandFault(Fault fault, Host host, Path log, Ending ending, FaultReport report) {
    this.fault = fault;
    this.host = host;
    this.log = log;
    this.ending = ending;
    this.report = report;
  }

  void run() throws InterruptedException {
    ShellCommand undo = fault.undo();
    try {
      if (undo == null) {
        strike();
      } else {
        strikeAndUndo(undo);
      }
    } catch (IOException e) {
      report.failed("the command could not be started: " + e.getMessage());
    }
  }

  /** A command that failed or was cut off may have done half its work, so it is undone too. */
  private void strikeAndUndo(ShellCommand undo) throws IOException, InterruptedException {
    Deferred lastResort = host.defer(SHELL, environment(undo), undo.folder(), log);
    OptionalLong struckNanos = OptionalLong.empty();
    try {
      struckNanos = strike();
      if (struckNanos.isPresent()) {
        ending.awaitHeal(fault, struckNanos.getAsLong());
      }
    } finally {
      long healedNanos = System.nanoTime();
      Child child = start(undo);
      boolean ended = child.awaitExit(ending.patience());
      child.kill();
      lastResort.cancel();
      if (struckNanos.isPresent()) {
        report.healed(healedNanos);
      }
      if (ended) {
        succeeded("undo", undo, child);
      } else {
        fail("undo", undo, "was killed after " + Units.format(ending.patience()));
      }
    }
  }

  /** When the command started, if it then exited with 0. */
  private OptionalLong strike() throws IOException, InterruptedException {
    ShellCommand run = Objects.requireNonNull(fault.run());
    long struckNanos = System.nanoTime();
    Child child = start(run);
    while (!child.awaitExit(POLL)) {
      if (ending.abandoned() || ending.outlasted(struckNanos)) {
        child.kill();
        child.awaitExit(ending.patience());
        fail("run", run, "was killed, as it had not ended with the trial");
        return OptionalLong.empty();
      }
    }
    if (!succeeded("run", run, child)) {
      return OptionalLong.empty();
    }
    report.struck(List.of(), struckNanos);
    return OptionalLong.of(struckNanos);
  }

  private boolean succeeded(String key, ShellCommand command, Child child) {
    int status = child.exitStatus().orElseThrow();
    if (status != 0) {
      String meaning =
          switch (status) {
            case 126 -> " (not executable)";
            case 127 -> " (not found; it ran in " + command.folder() + ")";
            default -> "";
          };
      fail(key, command, "exited with status " + status + meaning);
    }
    return status == 0;
  }

  private void fail(String key, ShellCommand command, String predicate) {
    report.failed(
        "%s \"%s\" %s. Its output is in %s."
            .formatted(key, Secrets.maskUrls(command.written()), predicate, log));
  }

  private Child start(ShellCommand command) throws IOException {
    return host.startLoose(SHELL, environment(command), command.folder(), log);
  }

  private static Map<String, String> environment(ShellCommand command) {
    return Map.of(VARIABLE, command.text());
  }
}
