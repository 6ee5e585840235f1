package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Rate;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Resources.Bottleneck;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names what most likely held a store back. Each rule would rather be silent than wrong. */
final class Bottlenecks {
  private static final double MOST_OF_THE_CORES = 0.6;
  private static final double FULL_THREAD = 0.85;
  private static final double BUSY_SYNCING = 0.5;
  private static final double LEAST_SYNC_MS = 0.1;
  private static final double READ_BYTES_A_REQUEST = 2048;
  private static final double FULL_POOL = 0.9;
  private static final double BEYOND_POOL = 1.1;
  private static final double SPARE_CORES = 0.6;
  private static final double LEAST_WAIT_MS = 1;
  private static final double MOST_EXPIRED = 0.02;

  private final TrialHeader header;
  private final Events events;
  private final Phase phase;
  private final @Nullable Stretch behind;
  private final Figures figures;
  private final Readings readings;
  private final TrialEvent.Scale scale;
  private final Optional<Cores> cores;
  private final @Nullable Double dataToMemory;

  Bottlenecks(
      TrialHeader header,
      Events events,
      Totals totals,
      Readings readings,
      TrialEvent.Scale scale,
      @Nullable Double dataToMemory) {
    this.header = header;
    this.events = events;
    phase = totals.undisturbed();
    behind = totals.overload().map(Overload::behind).orElse(null);
    this.readings = readings;
    this.scale = scale;
    this.dataToMemory = dataToMemory;
    figures = phase.figures();
    cores = Cores.of(readings, readings.seenAs(), scale.cores(), track -> used(track, Rate.CPU));
  }

  /**
   * A thread comes before the cores, since more cores would not help it. A wait for the disk comes
   * after them, since a store that lacks processor time also seems to wait.
   */
  Bottleneck likeliest() {
    Bottleneck found = byRules();
    return behind == null
        ? found
        : new Bottleneck(
            found.name(),
            "It was behind %s, and processor use is of that time. %s"
                .formatted(behind.words(), found.evidence()));
  }

  /** A mean over a varying rate would hide what was full at its peak. */
  private @Nullable Double used(Track track, Rate rate) {
    return behind == null ? track.mean(rate) : track.mean(rate, behind);
  }

  private Bottleneck byRules() {
    boolean pressed = pressed();
    return (pressed ? oneThread() : Optional.<Bottleneck>empty())
        .or(() -> cores.filter(Cores::full).map(this::fullCores))
        .or(() -> pressed ? diskReads().or(this::syncs).or(this::pool) : Optional.empty())
        .orElseGet(() -> none(pressed));
  }

  /** Whether requests waited for the store, so that something must have been its limit. */
  private boolean pressed() {
    return header.rate() == null
        || behind != null
        || (queued() && phase.latenessNanos(Percentile.P99) < waitMs() * 1e6 / 2)
        || (phase.expiredShare() > MOST_EXPIRED
            && phase.latenessNanos(Percentile.P99) < header.timeoutNanos() / 2.0);
  }

  private boolean queued() {
    Double serviceMs = figures.serviceTimeMs().p50();
    return serviceMs != null && waitMs() > Math.max(LEAST_WAIT_MS, serviceMs);
  }

  /** How much longer the median request took from its due time than from being sent. */
  private double waitMs() {
    Double latencyMs = figures.okLatencyMs().p50();
    Double serviceMs = figures.serviceTimeMs().p50();
    return latencyMs == null || serviceMs == null ? 0 : latencyMs - serviceMs;
  }

  private Optional<Bottleneck> oneThread() {
    // There the thread may well be the harness's.
    if (header.hosting() == Hosting.IN_PROCESS) {
      return Optional.empty();
    }
    for (Track node : readings.store()) {
      Double thread = busiestThread(node);
      Double all = used(node, Rate.CPU);
      // Among many busy threads, a full one may only be compiling or compacting.
      if (thread != null && all != null && thread >= FULL_THREAD && thread >= all / 2) {
        return found(
            "one thread",
            "One thread of %s ran %s of the time, and the node used %s in all."
                .formatted(
                    node.name(),
                    Words.percent(Math.min(1, thread)),
                    Cores.words(Math.max(thread, all))));
      }
    }
    return Optional.empty();
  }

  /**
   * Threads are read only at the ends of the phase. So for a part of it this is a lower bound: the
   * node's time, less all that its other threads used in the whole phase.
   */
  private @Nullable Double busiestThread(Track node) {
    Double thread = node.mean(Rate.THREAD);
    if (behind == null || thread == null) {
      return thread;
    }
    Double mean = node.mean(Rate.CPU);
    Double then = node.mean(Rate.CPU, behind);
    return mean == null || then == null
        ? null
        : then - Math.max(0, mean - thread) * phase.slices() / behind.length();
  }

  private Bottleneck fullCores(Cores used) {
    double most = MOST_OF_THE_CORES * used.busy() * used.count();
    String name;
    if (used.harness() >= most) {
      name = "harness CPU";
    } else if (used.store() >= most && header.hosting() != Hosting.IN_PROCESS) {
      name = "store CPU";
    } else {
      name = "machine CPU";
    }
    return new Bottleneck(name, shares(used));
  }

  private Optional<Bottleneck> diskReads() {
    Double read = readings.total(Rate.READ);
    if (read == null
        || dataToMemory == null
        || dataToMemory <= 1
        || figures.throughput() == 0
        || read / figures.throughput() < READ_BYTES_A_REQUEST) {
      return Optional.empty();
    }
    return found(
        "disk reads",
        "The data is %s times the store's memory, and it read %s from disk a second, or %s a request."
            .formatted(
                Words.number(dataToMemory),
                Words.bytes(read),
                Words.bytes(read / figures.throughput())));
  }

  private Optional<Bottleneck> syncs() {
    boolean synced =
        events
            .last(TrialEvent.Described.class)
            .filter(p -> "sync".equals(p.durability()))
            .isPresent();
    double syncMs = events.last(TrialEvent.SyncCost.class).map(c -> c.p50Nanos() / 1e6).orElse(0.0);
    double writes = 0;
    double writingMs = 0;
    double servingMs = 0;
    for (Map.Entry<String, Figures> operation : phase.operations().entrySet()) {
      Double medianMs = operation.getValue().serviceTimeMs().p50();
      double rate = operation.getValue().throughput();
      double ms = medianMs == null ? 0 : rate * medianMs;
      servingMs += ms;
      if (scale.writtenBytes().containsKey(operation.getKey())) {
        writes += rate;
        writingMs += ms;
      }
    }
    // Writes that are quicker than a sync cannot have waited for one.
    if (!synced
        || syncMs < LEAST_SYNC_MS
        || writes * syncMs / 1000 < BUSY_SYNCING
        || writingMs < servingMs / 2
        || writingMs / writes < syncMs) {
      return Optional.empty();
    }
    return found(
        "disk syncs",
        ("Each write waits for a sync, which takes %s on this disk. One after another, its %s writes"
                + " a second would sync for %s of each second. A write took %s at the median, and"
                + " writes took %s of the time in the store.")
            .formatted(
                Words.time(syncMs * 1e6),
                Words.number(writes),
                Words.time(writes * syncMs * 1e6),
                Words.time(writingMs / writes * 1e6),
                Words.percent(writingMs / servingMs)));
  }

  /** A closed loop always fills its connections, and an embedded store has none. */
  private Optional<Bottleneck> pool() {
    double share = phase.meanInStore() / header.connections();
    if (header.rate() == null
        || (readings.seenAs() != Hosting.STARTED && readings.seenAs() != Hosting.URL)
        || !queued()
        || share < FULL_POOL
        || share > BEYOND_POOL
        || cores.filter(used -> used.busy() < SPARE_CORES).isEmpty()) {
      return Optional.empty();
    }
    return found(
        "connections",
        ("Of %s connections %s were in use on average, and the median request waited %s for one."
                + " More would help, unless the store is full in a way that does not show here. %s")
            .formatted(
                Words.count(header.connections()),
                Words.number(Math.min(phase.meanInStore(), header.connections())),
                Words.time(waitMs() * 1e6),
                shares(cores.orElseThrow())));
  }

  private Bottleneck none(boolean pressed) {
    if (behind != null && used(readings.harness(), Rate.CPU) == null) {
      return new Bottleneck(null, "No sample lies wholly within it.");
    }
    String state =
        header.rate() == null
            ? "The store went as fast as it could, but nothing that was sampled was full."
            : pressed
                ? "Requests waited for the store, but nothing that was sampled was full."
                : "The median request did not queue for the store.";
    return new Bottleneck(null, state + cores.map(used -> " " + shares(used)).orElse(""));
  }

  private String shares(Cores used) {
    String users =
        switch (readings.seenAs()) {
          case IN_PROCESS ->
              "the store and the harness used " + Cores.words(used.store() + used.harness());
          case STARTED, CONTAINER, CHILD_JVM ->
              "the store used %s, the harness %s"
                  .formatted(Cores.words(used.store()), Cores.words(used.harness()));
          case URL, STATELESS -> "the harness used " + Cores.words(used.harness());
        };
    return "This machine was %s busy: of %s, %s, and all else %s."
        .formatted(
            Words.percent(Math.round(used.busy() * 100) / 100.0),
            Cores.words(used.count()),
            users,
            Cores.words(used.others()));
  }

  private static Optional<Bottleneck> found(String name, String evidence) {
    return Optional.of(new Bottleneck(name, evidence));
  }
}
