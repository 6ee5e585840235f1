package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Contrast.Verdict;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Gate.Check;
import java.util.List;
import org.junit.jupiter.api.Test;

class GateReportTest {
  private static final Rate RATE = Rate.fixed(2000);
  private static final Contrast DOUBLED = new Contrast(2.0, 1.8, 2.25, Verdict.WORSE, null);
  private static final Contrast SAME = new Contrast(1.0, 0.99, 1.01, Verdict.EQUIVALENT, null);
  private static final Contrast NONE = new Contrast(null, null, null, Verdict.INCONCLUSIVE, "No.");

  static final Gate GATE =
      new Gate(
          "monday",
          0.1,
          List.of("The machine has 8 cores, and had 4."),
          List.of(
              new Check(
                  "redis",
                  null,
                  "ycsb-a",
                  RATE,
                  "p99",
                  0.5,
                  1.0,
                  DOUBLED,
                  0.3,
                  true,
                  "It doubled.",
                  new Gate.Counted(3, 3),
                  null),
              new Check(
                  "redis",
                  null,
                  "ycsb-a",
                  RATE,
                  "throughput",
                  2e3,
                  2e3,
                  SAME,
                  0.12,
                  false,
                  "Same.",
                  new Gate.Counted(3, 3),
                  null),
              new Check(
                  "redis",
                  null,
                  "ycsb-a",
                  RATE,
                  "lost",
                  null,
                  0.0,
                  NONE,
                  null,
                  false,
                  "None.",
                  new Gate.Counted(3, 3),
                  null),
              new Check(
                  "sqlite",
                  null,
                  "ycsb-a",
                  RATE,
                  "p99",
                  4.0,
                  4.0,
                  SAME,
                  0.45,
                  false,
                  "Same.",
                  new Gate.Counted(3, 3),
                  null)));

  @Test
  void differencesComeFirstAndTheLeastSensitiveCheckSaysWhatCouldBeSeen() {
    assertThat(TerminalSummary.of(GATE).replaceAll("\\s+", " "))
        .startsWith("Differences from monday: - The machine has 8 cores, and had 4.")
        .containsSubsequence(
            "redis p99 0.5 ms 1 ms +100% (+80% to +125%) 30% regressed",
            "redis throughput 2,000/s 2,000/s 0% (-1% to +1%) 12% passed",
            "redis lost not verified 0 - - none seen",
            "! redis (ycsb-a at 2,000/s): It doubled.",
            "with 10% allowed, 1 of 4 checks showed a regression.",
            "could see a regression of 45% in p99 and 12% in throughput",
            "No such size is known for 1 check of lost.");
  }

  @Test
  void gateWithoutChecksDoesNotReadAsPassed() {
    assertThat(TerminalSummary.of(new Gate("monday", 0.1, List.of(), List.of())))
        .startsWith("! The gate has not passed.")
        .endsWith("Nothing could be checked against monday.\n");
  }
}
