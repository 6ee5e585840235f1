package dev.storebench.engine.load;

import dev.storebench.config.Criteria;
import dev.storebench.config.Rate;
import dev.storebench.engine.plan.Shapes;
import dev.storebench.engine.tally.Tally;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.IntervalWriter;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.RequestStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** A trial on a virtual clock: the real load loop, tally, run folder and analysis. */
final class Scene {
  private final Path parent;
  Double rate = 1000.0;
  String shape;
  Arrivals arrivals = Arrivals.POISSON;
  String workload = "{mix: {read: 1, update: 1}, value: {fields: 1, size: 8}}";
  int pipeline = 1;
  int connections = 16;
  int maxInFlight = 1024;
  double warmupS;
  double durationS = 10;
  double timeoutS = 1;
  Double faultS;
  Double healS;
  boolean overlaps;
  boolean storeHoldsCpu;
  BiConsumer<VirtualClock, LoadLoop> setUp = (clock, loop) -> {};

  /** When the loop returned. */
  double endedS;

  Scene(Path parent) {
    this.parent = parent;
  }

  static long nanos(double seconds) {
    return Math.round(seconds * 1e9);
  }

  TrialResult play(ScriptedStore.Script script) throws IOException {
    PortableWorkload mix = Workloads.of(workload);
    Source source =
        new WorkloadSource(mix, new RequestStream(new DataSet(mix, 1000, 1), 1, 1), true);
    Duration duration = Duration.ofNanos(nanos(durationS));
    Duration timeout = Duration.ofNanos(nanos(timeoutS));
    Duration warmup = Duration.ofNanos(nanos(warmupS));
    Pace pace =
        new Pace(
            rate,
            null,
            arrivals,
            new Dispatch(Pacing.SLEEP, pipeline),
            connections,
            maxInFlight,
            warmup,
            duration,
            timeout,
            1);
    if (shape != null) {
      pace = pace.following(Shapes.of(shape, duration).curve(rate));
    }
    TrialFolder folder = folder(mix);
    long edgeNanos = faultS == null ? 0 : nanos(faultS);
    try (VirtualClock clock = new VirtualClock(-warmup.toNanos() - 1);
        IntervalWriter file = new IntervalWriter(folder.path(), 0, duration, edgeNanos)) {
      Tally tally =
          new Tally(
              NamedOperation.of(source.operations()),
              duration,
              timeout,
              edgeNanos,
              Runnable::run,
              file::write);
      ScriptedStore store = new ScriptedStore(clock, script, overlaps);
      LoadLoop loop =
          new LoadLoop(clock, new PortableDemand(store, source), pace, tally, now -> storeHoldsCpu);
      setUp.accept(clock, loop);
      loop.run();
      endedS = clock.nanos() / 1e9;
    }
    if (faultS != null) {
      folder.append(new TrialEvent.FaultStruck(0, List.of("node"), nanos(faultS)));
    }
    if (healS != null) {
      folder.append(new TrialEvent.FaultHealed(0, nanos(healS)));
    }
    folder.append(new TrialEvent.Ended(Status.COMPLETE, null));
    return Analysis.trial(folder, Criteria.DEFAULT);
  }

  private TrialFolder folder(PortableWorkload mix) throws IOException {
    RunHeader run =
        new RunHeader(
            "scene",
            "test",
            Instant.EPOCH,
            1,
            Map.of(),
            Criteria.DEFAULT,
            Environment.current(),
            List.of());
    return RunFolder.create(Files.createTempDirectory(parent, "run"), run)
        .newTrial(
            new TrialHeader(
                "script",
                "script",
                TrialHeader.Hosting.STARTED,
                mix.name(),
                null,
                1000,
                mix.missesExpected(),
                List.of("read", "update"),
                rate,
                rate == null ? Rate.MAX : Rate.fixed(rate),
                shape,
                1,
                null,
                connections,
                maxInFlight,
                nanos(durationS),
                nanos(timeoutS),
                faultS == null ? null : nanos(faultS),
                faultS == null
                    ? List.of()
                    : List.of(new TrialHeader.PlannedFault("pause", nanos(faultS), null)),
                List.of()));
  }
}
