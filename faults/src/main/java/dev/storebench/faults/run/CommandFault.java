package dev.storebench.faults.run;

import dev.storebench.config.Units;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Deferred;
import dev.storebench.faults.plan.Commands;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.ShellCommand;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/** One {@code command} fault, from its {@code run} until the store is ready again. */
final class CommandFault {
  private final Fault fault;
  private final Commands commands;
  private final Shell shell;
  private final Ending ending;
  private final FaultReport report;

  CommandFault(Fault fault, Shell shell, Ending ending, FaultReport report) {
    this.fault = fault;
    this.commands = Objects.requireNonNull(fault.commands());
    this.shell = shell;
    this.ending = ending;
    this.report = report;
  }

  /** Says whether it struck, and was undone if it has an undo. */
  boolean run() throws InterruptedException {
    ShellCommand undo = commands.undo();
    try {
      boolean done = undo == null ? strike().isPresent() : strikeAndUndo(undo);
      if (done) {
        awaitReady();
      }
      return done;
    } catch (IOException e) {
      report.failed("the command could not be started: " + e.getMessage());
      return false;
    }
  }

  /**
   * Says whether both worked. A command that failed or was cut off may have done half its work, so
   * it is undone too.
   */
  private boolean strikeAndUndo(ShellCommand undo) throws IOException, InterruptedException {
    Deferred lastResort = shell.defer(undo);
    OptionalLong struckNanos = OptionalLong.empty();
    boolean undone;
    try {
      struckNanos = strike();
      if (struckNanos.isPresent()) {
        ending.awaitHeal(fault, struckNanos.getAsLong());
      }
    } finally {
      long healedNanos = System.nanoTime();
      Child child = shell.start(undo);
      boolean ended = child.awaitExit(ending.patience());
      child.kill();
      lastResort.cancel();
      if (struckNanos.isPresent()) {
        report.healed(healedNanos);
      }
      if (!ended) {
        fail("undo", undo, "was killed after " + Units.format(ending.patience()));
      }
      undone = ended && succeeded("undo", undo, child);
    }
    return struckNanos.isPresent() && undone;
  }

  /** When the fault struck, if it did. */
  private OptionalLong strike() throws IOException, InterruptedException {
    ShellCommand run = commands.run();
    long startNanos = System.nanoTime();
    Child child = shell.start(run);
    while (!child.awaitExit(Shell.POLL)) {
      if (ending.abandoned() || ending.outlasted(startNanos)) {
        child.kill();
        child.awaitExit(ending.patience());
        fail("run", run, "was killed, as it had not ended with the trial");
        return OptionalLong.empty();
      }
    }
    OptionalLong struckNanos =
        succeeded("run", run, child) ? awaitStruck(startNanos) : OptionalLong.empty();
    if (struckNanos.isPresent()) {
      report.struck(List.of(), startNanos);
      if (commands.struckWhen() != null) {
        report.seen(struckNanos.getAsLong());
      }
    }
    return struckNanos;
  }

  private OptionalLong awaitStruck(long startNanos) throws IOException, InterruptedException {
    ShellCommand struckWhen = commands.struckWhen();
    if (struckWhen == null) {
      return OptionalLong.of(startNanos);
    }
    OptionalLong nanos = shell.poll(struckWhen, commands.timeout(), startNanos, ending::hasBegun);
    if (nanos.isEmpty()) {
      report.failed(
          ending.hasBegun()
              ? shell.failure("struck-when", struckWhen, "had not succeeded when the run ended")
              : shell.timedOut("struck-when", struckWhen, commands.timeout()));
    }
    return nanos;
  }

  private void awaitReady() throws IOException, InterruptedException {
    ShellCommand readyWhen = commands.readyWhen();
    if (readyWhen == null) {
      return;
    }
    if (shell.poll(readyWhen, commands.timeout(), 0, ending::abandoned).isPresent()) {
      report.back(System.nanoTime());
    } else if (!ending.abandoned()) {
      report.failed(shell.timedOut("ready-when", readyWhen, commands.timeout()));
    }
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
    report.failed(shell.failure(key, command, predicate));
  }
}
