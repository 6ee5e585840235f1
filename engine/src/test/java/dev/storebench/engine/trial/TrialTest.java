package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.Secrets;
import dev.storebench.engine.load.Arrivals;
import dev.storebench.engine.load.Pace;
import dev.storebench.engine.load.Workloads;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialEvent.CountersVerified;
import dev.storebench.results.raw.TrialEvent.StaleCounted;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.PortableWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole trials of 100 increments on a real SQLite, which no fault disturbs. */
class TrialTest {
  private static final long BASELINE_NANOS = 500_000_000;

  @TempDir Path folder;

  @Test
  void underFaultsCountersBalanceAndNoReadIsStale() throws IOException {
    assertThat(run(Hosting.URL, BASELINE_NANOS))
        .contains(new CountersVerified(10, 100, 0L, 0L))
        .filteredOn(StaleCounted.class::isInstance)
        .map(StaleCounted.class::cast)
        .singleElement()
        .matches(counted -> counted.reads() > 0 && counted.stale() == 0);
  }

  @Test
  void singleNodeIsNotProbedForStaleReads() throws IOException {
    assertThat(run(Hosting.IN_PROCESS, BASELINE_NANOS))
        .hasAtLeastOneElementOfType(CountersVerified.class)
        .doesNotHaveAnyElementsOfTypes(StaleCounted.class);
  }

  @Test
  void withoutFaultsNothingIsProbedOrReadBack() throws IOException {
    assertThat(run(Hosting.URL, null))
        .hasOnlyElementsOfTypes(
            TrialEvent.Described.class, TrialEvent.Loaded.class, TrialEvent.Scale.class);
  }

  private List<TrialEvent> run(Hosting hosting, Long baselineNanos) throws IOException {
    PortableWorkload workload = Workloads.of("{mix: {increment: 1}}");
    Duration timeout = Duration.ofSeconds(60);
    StoreSettings settings = StoreSettings.of("sqlite").withDurability(Durability.NONE);
    TrialSpec spec =
        new TrialSpec(
            new Target(settings, folder.toString(), "test", workload.layout(), 2, timeout),
            hosting,
            null,
            false,
            workload,
            10,
            1,
            1,
            new Pace(50.0, Arrivals.EVEN, 2, 2, Duration.ZERO, Duration.ofSeconds(2), timeout, 1),
            baselineNanos,
            null,
            Files.createTempDirectory(folder, "trial").toString(),
            new Secrets(List.of(), List.of()));
    List<News> news = new CopyOnWriteArrayList<>();
    Trial trial = new Trial(spec, news::add);
    trial.obey(new Order.Finish());
    trial.run();
    assertThat(news).doesNotHaveAnyElementsOfTypes(News.Failed.class).contains(new News.Busy());
    return news.stream()
        .filter(News.Happened.class::isInstance)
        .map(each -> ((News.Happened) each).event())
        .toList();
  }
}
