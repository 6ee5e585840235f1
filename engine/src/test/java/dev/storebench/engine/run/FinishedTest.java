package dev.storebench.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.config.Criteria;
import dev.storebench.config.Rate;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinishedTest {
  private static final Rate SHARE = new Rate(Rate.Kind.SHARE, 0.6);

  @TempDir Path folder;

  @Test
  void shareOfASearchThatFailedIsRepeatedWithIt() {
    RunFolder run =
        RunFolder.create(
            folder,
            new RunHeader(
                "run",
                "1",
                Instant.EPOCH,
                2,
                Map.of(),
                Criteria.DEFAULT,
                Environment.current(),
                List.of()));
    TrialFolder failed =
        trial(run, "a", Rate.FIND, new TrialHeader.Step(1, false, true), Status.FAILED);
    TrialFolder dependent = trial(run, "a", SHARE, null, Status.COMPLETE);
    TrialFolder other = trial(run, "b", SHARE, null, Status.COMPLETE);

    Finished finished = new Finished(run);

    assertThat(finished.unfinished()).containsOnlyKeys(failed, dependent);
    assertThat(finished.of(dependent.header())).isEmpty();
    assertThat(finished.of(other.header())).contains(other);
  }

  /** One model's trial on the one store. Of no length, so that it is whole without intervals. */
  private static TrialFolder trial(
      RunFolder run, String model, Rate asked, TrialHeader.Step step, Status status) {
    TrialFolder trial =
        run.newTrial(
            new TrialHeader(
                "store",
                "t",
                TrialHeader.Hosting.STARTED,
                "w",
                model,
                1,
                false,
                List.of(),
                null,
                asked,
                null,
                1,
                step,
                1,
                1,
                0,
                1,
                null,
                List.of(),
                List.of()));
    trial.append(new TrialEvent.Ended(status, null));
    return trial;
  }
}
