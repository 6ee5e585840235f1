package dev.storebench.cli;

import dev.storebench.engine.trial.Phase;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Progress for logs: a line for each phase, and at most ten more within a long one. */
final class LineProgress extends TerminalProgress {
  private static final long LEAST_GAP_NANOS = Duration.ofSeconds(10).toNanos();
  private static final int LEAST_STEP_PERCENT = 10;

  private final PrintWriter err;
  private final LongSupplier nanoClock;
  private String label = "";
  private long total;
  private long startNanos;
  private long shownNanos;
  private int shownPercent;

  LineProgress(PrintWriter err, LongSupplier nanoClock) {
    this.err = err;
    this.nanoClock = nanoClock;
  }

  @Override
  public synchronized void phase(Phase phase, long newTotal) {
    label = label(phase);
    total = newTotal;
    startNanos = nanoClock.getAsLong();
    shownNanos = startNanos;
    shownPercent = 0;
    err.println("  " + label);
  }

  @Override
  public synchronized void advance(long done, String detail) {
    if (done >= total) {
      return;
    }
    long now = nanoClock.getAsLong();
    int percent = (int) (100.0 * done / total);
    if (now - shownNanos < LEAST_GAP_NANOS || percent - shownPercent < LEAST_STEP_PERCENT) {
      return;
    }
    shownNanos = now;
    shownPercent = percent;
    Duration left = Duration.ofNanos((long) ((double) (now - startNanos) * (total - done) / done));
    err.println(
        "  %s: %s%%, about %s left%s"
            .formatted(
                label, percent, Wording.roughly(left), detail.isEmpty() ? "" : ", " + detail));
  }

  @Override
  void print(String line) {
    err.println(line);
  }

  @Override
  public synchronized void close() {
    total = 0;
  }
}
