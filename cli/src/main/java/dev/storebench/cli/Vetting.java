package dev.storebench.cli;

import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.run.Preflight;
import java.util.Optional;

/** Runs a plan's {@link Preflight} with progress on the terminal, and clears up after Ctrl-C. */
final class Vetting {
  private Vetting() {}

  /** Empty after Ctrl-C. */
  static Optional<Preflight> of(Plan plan, Shell shell) {
    try (TerminalProgress progress = TerminalProgress.on(shell)) {
      Preflight preflight = new Preflight(plan, progress);
      try (ShutdownHold unused = new ShutdownHold(preflight::interrupt)) {
        return preflight.run() ? Optional.of(preflight) : Optional.empty();
      }
    }
  }
}
