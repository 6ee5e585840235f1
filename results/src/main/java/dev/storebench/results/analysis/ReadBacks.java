package dev.storebench.results.analysis;

import dev.storebench.results.model.TrialResult.Counters;
import dev.storebench.results.model.TrialResult.LoadedSample;
import dev.storebench.results.model.TrialResult.Probe;
import dev.storebench.results.model.TrialResult.Stale;
import dev.storebench.results.raw.TrialEvent.Audited;
import dev.storebench.results.raw.TrialEvent.CountersVerified;
import dev.storebench.results.raw.TrialEvent.LoadedVerified;
import dev.storebench.results.raw.TrialEvent.ProbeVerified;
import dev.storebench.results.raw.TrialEvent.StaleCounted;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a trial found when it read its own writes. Each part is null where it did not look. */
record ReadBacks(
    @Nullable Probe probe,
    @Nullable LoadedSample loaded,
    @Nullable Counters counters,
    @Nullable Stale stale,
    List<Audited> audits) {

  static ReadBacks of(Events events) {
    return new ReadBacks(
        events.last(ProbeVerified.class).map(ReadBacks::probe).orElse(null),
        events
            .last(LoadedVerified.class)
            .map(sample -> new LoadedSample(sample.checked(), sample.lost()))
            .orElse(null),
        events
            .last(CountersVerified.class)
            .map(sum -> new Counters(sum.checked(), sum.acknowledged(), sum.lost(), sum.excess()))
            .orElse(null),
        events.last(StaleCounted.class).map(ReadBacks::stale).orElse(null),
        events.all(Audited.class).toList());
  }

  private static Probe probe(ProbeVerified probe) {
    return new Probe(
        probe.rate(),
        probe.acknowledged(),
        probe.lost(),
        Seconds.of(probe.firstLostNanos()),
        Seconds.of(probe.lastLostNanos()),
        probe.failedButPresent(),
        probe.rate() > 0 ? 1 / probe.rate() : null);
  }

  /** Without an acknowledged write no read can be stale, so a share of 0 would say nothing. */
  private static Stale stale(StaleCounted counted) {
    boolean telling = counted.reads() > 0 && counted.writes() > 0;
    return new Stale(
        counted.reads(),
        counted.stale(),
        telling ? (double) counted.stale() / counted.reads() : null,
        Seconds.of(counted.maxAgeNanos()),
        Seconds.of(counted.firstNanos()),
        Seconds.of(counted.lastNanos()),
        counted.rewriteNanos() / 1e9);
  }
}
