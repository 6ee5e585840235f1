package dev.storebench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.RunFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The right answers are those in the result.json that lies in the recorded run. */
class ResultsTest {
  private static final Path RUN = Path.of("../results/src/test/resources/format-1");
  private static final Results RESULTS =
      new Results(Analysis.of(RunFolder.open(RUN)), RUN, List.of("It lost 88."));

  @Test
  void latencyAndThroughputAreThoseBeforeTheFault() {
    Trial trial = RESULTS.trial("sqlite");
    assertThat(trial.workload()).isEqualTo("mixed");
    assertThat(trial.rate()).hasValue(100);
    assertThat(trial.throughput()).hasValue(194 / 1.9);
    assertThat(trial.p50()).hasValue(Duration.ofNanos(4_665_343));
    assertThat(trial.p99()).hasValue(Duration.ofNanos(46_694_399));
  }

  @Test
  void lossesAddUpAndOneFaultWithoutRecoveryLeavesNoTime() {
    assertThat(RESULTS.trial("sqlite").lost()).hasValue(193 + 200 + 106);
    assertThat(RESULTS.trial("sqlite").recovery()).isEmpty();
    assertThat(RESULTS.trial("redis").lost()).hasValue(63 + 25);
    assertThat(RESULTS.trial("redis").recovery()).hasValue(Duration.ZERO);
  }

  @Test
  void missIsInTheMessageAndAnAbsentStoreIsRefused() {
    assertThat(RESULTS.passed()).isFalse();
    assertThat(RESULTS.toString()).contains("It lost 88.", "report.html");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RESULTS.trial("rocksdb"))
        .withMessageContaining("redis (mixed at 100/s, trial 1)");
  }
}
