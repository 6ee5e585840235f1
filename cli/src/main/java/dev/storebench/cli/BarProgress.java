package dev.storebench.cli;

import dev.storebench.engine.trial.Phase;
import java.io.PrintWriter;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Progress on a terminal: a bar with an ETA for the present phase, below the notes so far. */
final class BarProgress extends TerminalProgress {
  /** The fewest columns that hold a bar and its figures. */
  static final int NARROWEST = 60;

  private static final int REDRAW_MILLIS = 250;

  private final StatusLine line;
  private @Nullable ProgressBar bar;

  BarProgress(PrintWriter err, int columns) {
    line = new StatusLine(err, columns);
  }

  @Override
  public synchronized void phase(Phase phase, long total) {
    close();
    String label = "  %-10s".formatted(label(phase));
    if (total == 0) {
      line.accept(label);
      return;
    }
    ProgressBarBuilder builder =
        ProgressBar.builder()
            .setTaskName(label)
            .setInitialMax(total)
            .setStyle(ProgressBarStyle.UNICODE_BLOCK)
            .setUpdateIntervalMillis(REDRAW_MILLIS)
            .continuousUpdate()
            .setConsumer(line);
    boolean timed = phase == Phase.WARMING_UP || phase == Phase.MEASURING;
    bar = (timed ? builder.setUnit("s", 1000) : builder).build();
  }

  @Override
  public synchronized void advance(long done, String detail) {
    if (bar != null) {
      bar.setExtraMessage(detail).stepTo(Math.min(done, bar.getMax()));
    }
  }

  @Override
  void print(String text) {
    line.printAbove(text);
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
    line.close();
  }
}
