package dev.storebench.benchmarks.longrun;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Rate;
import dev.storebench.engine.tally.Ending;
import dev.storebench.engine.tally.Tally;
import dev.storebench.results.folder.IntervalWriter;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import dev.storebench.workloads.NamedOperation;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * A day of one made-up store. Each of its requests goes through the engine's own tally and writer.
 * Service times are log-normal, and one in a hundred is ten times as long. The store stalls about
 * once a minute, leaves one request in a million unanswered, and refuses all for a second at noon.
 *
 * @param spread the standard deviation of the logarithm of a service time
 */
record SimulatedStore(String name, double readMs, double writeMs, double spread) {
  static final Duration DURATION = Duration.ofHours(24);
  static final Duration OUTAGE_AT = Duration.ofHours(12);
  static final Duration OUTAGE = Duration.ofSeconds(1);

  private static final double RATE = 1000;
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final long BASELINE_NANOS = OUTAGE_AT.toNanos() - Slice.NANOS;
  private static final Ending REFUSED =
      new Ending(Outcome.FAILED, "connection-refused", "Connection refused");

  TrialHeader header() {
    return new TrialHeader(
        name,
        "simulated",
        TrialHeader.Hosting.STARTED,
        "ycsb-a",
        null,
        100_000,
        false,
        List.of("read", "update"),
        RATE,
        Rate.fixed(RATE),
        null,
        1,
        null,
        16,
        1024,
        DURATION.toNanos(),
        TIMEOUT.toNanos(),
        BASELINE_NANOS,
        List.of(new TrialHeader.PlannedFault("kill", OUTAGE_AT.toNanos(), null)),
        List.of());
  }

  void record(TrialFolder folder) {
    try (IntervalWriter file = new IntervalWriter(folder.path(), 0, DURATION, BASELINE_NANOS)) {
      List<NamedOperation> mix = NamedOperation.of(Set.of(Operation.READ, Operation.UPDATE));
      serve(new Tally(mix, DURATION, TIMEOUT, BASELINE_NANOS, Runnable::run, file::write));
    }
    SimulatedUse.record(folder);
    long backNanos = OUTAGE_AT.plus(OUTAGE).toNanos();
    folder.append(new TrialEvent.FaultStruck(0, List.of(name + "-1"), OUTAGE_AT.toNanos()));
    folder.append(new TrialEvent.FaultHealed(0, OUTAGE_AT.plus(OUTAGE.dividedBy(2)).toNanos()));
    folder.append(new TrialEvent.NodesBack(0, backNanos, null));
    folder.append(new TrialEvent.Ended(Status.COMPLETE, null));
  }

  private void serve(Tally tally) {
    SplittableRandom random = new SplittableRandom(name.hashCode());
    long endNanos = DURATION.toNanos();
    long downNanos = OUTAGE_AT.toNanos();
    long backNanos = OUTAGE_AT.plus(OUTAGE).toNanos();
    long stalledUntil = 0;
    for (long due = 0; due < endNanos; due += (long) (random.nextExponential() * 1e9 / RATE)) {
      boolean read = random.nextBoolean();
      long lateness = 50_000 + (long) (20_000 * random.nextExponential());
      long sent = due + lateness;
      if (random.nextInt(60_000) == 0) {
        stalledUntil = sent + random.nextLong(10_000_000, 80_000_000);
      }
      double serviceMs =
          (read ? readMs : writeMs)
              * Math.exp(spread * random.nextGaussian())
              * (random.nextInt(100) == 0 ? 10 : 1);
      long ended = Math.max(sent, stalledUntil) + (long) (serviceMs * 1e6);
      Ending ending = Ending.OK;
      if (sent >= downNanos && sent < backNanos) {
        ending = REFUSED;
        ended = sent + 100_000;
      } else if (random.nextInt(1_000_000) == 0 || ended - sent >= TIMEOUT.toNanos()) {
        ending = Ending.TIMED_OUT;
        ended = sent + TIMEOUT.toNanos();
      }
      tally.add(read ? 0 : 1, due, sent, ended, lateness, ending);
      tally.flushBefore(due);
    }
    tally.flushBefore(endNanos);
  }
}
