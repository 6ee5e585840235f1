package dev.storebench.faults.run;

import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Commands;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.ShellCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps a trial from measuring a store that an earlier trial's command has left broken. */
public final class Readiness {
  private Readiness() {}

  /**
   * Waits for each {@code ready-when} of the faults.
   *
   * @throws IOException if one does not succeed in its time
   */
  public static void await(List<Fault> faults, Host host, Path logs)
      throws IOException, InterruptedException {
    Shell shell = new Shell(host, logs.resolve("fault-ready.log"));
    Set<ShellCommand> asked = new HashSet<>();
    for (Fault fault : faults) {
      Commands commands = fault.commands();
      ShellCommand readyWhen = commands == null ? null : commands.readyWhen();
      if (commands != null
          && readyWhen != null
          && asked.add(readyWhen)
          && shell.poll(readyWhen, commands.timeout(), 0, () -> false).isEmpty()) {
        throw new IOException(shell.timedOut("ready-when", readyWhen, commands.timeout()));
      }
    }
  }
}
