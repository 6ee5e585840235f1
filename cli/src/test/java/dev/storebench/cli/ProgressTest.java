package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.engine.trial.Phase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final StringWriter err = new StringWriter();

  @Test
  void anHourInALogTakesTenPlainLines() {
    AtomicLong millis = new AtomicLong();
    LineProgress progress = new LineProgress(new PrintWriter(err), () -> millis.get() * 1_000_000);

    progress.phase(Phase.MEASURING, 3_600_000);
    while (millis.addAndGet(200) <= 3_600_000) {
      progress.advance(millis.get(), "all ok");
    }

    assertThat(err.toString())
        .hasLineCount(10)
        .contains("  measuring: 50%, about 30 min left, all ok")
        .doesNotContain("\033");
  }

  @Test
  void aBarFitsTheTerminalAndLeavesOnlyTheNotes() {
    try (BarProgress progress = new BarProgress(new PrintWriter(err), 80)) {
      progress.phase(Phase.MEASURING, 20_000);
      progress.advance(5_000, "far more detail than fits ".repeat(9));
      progress.note("killed");
    }

    assertThat(err.toString()).contains(" 25% ", "5/20s", "\033[K  killed\n").endsWith("\r\033[K");
    assertThat(err.toString().split("\r\033\\[K|\n")).allMatch(drawn -> drawn.length() < 80);
  }
}
