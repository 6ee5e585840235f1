package dev.storebench.faults.plan;

import dev.storebench.config.Names;

/** What a fault does. */
public enum FaultKind {
  /** SIGKILL, undone by starting the node again. */
  KILL,
  /** SIGTERM, undone by starting the node again. */
  STOP,
  /** SIGSTOP, undone by SIGCONT. */
  PAUSE,
  /** The user's own shell command. */
  COMMAND;

  /** The name in suites and results. */
  public String label() {
    return Names.of(this);
  }

  /** Whether it needs a node that storebench started. */
  public boolean needsNode() {
    return this != COMMAND;
  }
}
