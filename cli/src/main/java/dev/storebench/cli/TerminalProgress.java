package dev.storebench.cli;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.engine.run.Progress;
import dev.storebench.engine.trial.Phase;
import dev.storebench.results.raw.TrialHeader;

/** A run's progress on stderr. Subclasses say how a phase is shown. */
abstract class TerminalProgress implements Progress, AutoCloseable {
  /** Bars on a terminal, and plain lines anywhere else. */
  static TerminalProgress on(Shell shell) {
    return shell.columns() >= BarProgress.NARROWEST
        ? new BarProgress(shell.err(), shell.columns())
        : new LineProgress(shell.err(), System::nanoTime);
  }

  @Override
  public final synchronized void trial(int number, int of, TrialHeader header) {
    close();
    TrialHeader.Step step = header.step();
    Double perSecond = header.rate();
    String rate = header.asked().label();
    if (step != null) {
      rate =
          (perSecond == null ? Rate.MAX : Rate.fixed(perSecond)).label()
              + (step.full() ? "" : ", briefly");
    } else if (perSecond != null && header.asked().needsCapacity()) {
      rate += ", " + Rate.fixed(perSecond).label();
    }
    if (header.shape() != null) {
      rate += " (" + header.shape() + ")";
    }
    String place = "Trial %s of %s".formatted(number, of);
    if (step != null) {
      place =
          (step.counts() ? place + ", capacity" : "Capacity") + " search, step " + step.number();
    }
    print("%s: %s, %s at %s".formatted(place, header.pair().label(), header.workload(), rate));
  }

  @Override
  public final void note(String line) {
    print("  " + line);
  }

  /** Shows a line that stays. */
  abstract void print(String line);

  /** Ends the phase that is shown. */
  @Override
  public abstract void close();

  static String label(Phase phase) {
    return Names.of(phase).replace('-', ' ');
  }
}
