package dev.storebench.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.raw.TrialEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFolderTest {
  @ParameterizedTest
  @CsvSource({"40000, 50", "18000000, 28", "900000000, 5"})
  void syncCostIsWhatTheClockSawAndASlowDiskIsAskedLess(long nanos, int syncs, @TempDir Path folder)
      throws IOException {
    AtomicLong clock = new AtomicLong();
    TrialEvent.SyncCost cost = new DataFolder(folder, () -> clock.addAndGet(nanos)).syncCost();
    assertThat(cost.p50Nanos()).isEqualTo(nanos);
    assertThat(cost.syncs()).isEqualTo(syncs);
    assertThat(folder).isEmptyDirectory();
  }
}
