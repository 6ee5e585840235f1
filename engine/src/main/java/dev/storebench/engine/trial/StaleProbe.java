package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.Clock;
import dev.storebench.engine.load.Pace;
import dev.storebench.results.raw.TrialEvent.StaleCounted;
import dev.storebench.workloads.distributions.SplitMix;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;

/**
 * Rewrites a few records of its own beside the workload, reads them as the workload would, and
 * counts the reads that {@link Versions} finds stale. Writers and readers are apart, so that reads
 * go on while writes hang, and few, so that they cannot take the workload's connections.
 */
final class StaleProbe {
  private static final int RECORDS = 16;
  private static final long WRITE_GAP_NANOS = 50_000_000;
  private static final long READ_GAP_NANOS = 25_000_000;
  private static final int WRITERS = 3;
  private static final int READERS = 6;

  /** Every write is remembered, so a longer trial writes less often. */
  private static final long MOST_WRITES = Duration.ofHours(7).toNanos() / WRITE_GAP_NANOS;

  /** A later request is left out: a burst after a stall would sample one moment many times. */
  private static final long MOST_LATE_NANOS = 250_000_000;

  private static final long POLL_NANOS = 1_000_000;

  private interface Errand {
    void run(long number, Request request) throws StoreException;
  }

  private final Clock clock;
  private final Store store;
  private final Layout layout;
  private final Pace pace;
  private final String keyPrefix;
  private final long writeGapNanos;
  private final Versions versions;
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicLong writes = new AtomicLong();
  private final LongSummaryStatistics ages = new LongSummaryStatistics();
  private final LongSummaryStatistics staleStarts = new LongSummaryStatistics();
  private long reads;
  private volatile boolean finished;

  StaleProbe(TrialSpec spec, Clock clock, Store store) {
    this.clock = clock;
    this.store = store;
    layout = spec.workload().layout();
    pace = spec.pace();
    keyPrefix = "probe-" + spec.target().namespace() + "-stale-";
    long spanNanos = pace.warmup().plus(pace.duration()).toNanos();
    writeGapNanos = Math.max(WRITE_GAP_NANOS, spanNanos / MOST_WRITES);
    versions = new Versions(RECORDS, Math.toIntExact(spanNanos / writeGapNanos + 1));
  }

  /** The reads and writes that are due each second. */
  double requestRate() {
    return 1e9 / READ_GAP_NANOS + 1e9 / writeGapNanos;
  }

  /** The keys and values that it writes each second. */
  double byteRate() {
    int keyBytes = (keyPrefix + (RECORDS - 1)).length();
    return 1e9 / writeGapNanos * (keyBytes + layout.fields().size() * Long.BYTES);
  }

  /** Runs on threads of its own from the warm-up on. */
  void start(BooleanSupplier stopped) {
    hire(WRITERS, number -> number * writeGapNanos, this::write, stopped);
    // At even gaps, reads would always come equally long after a write.
    hire(
        READERS,
        number -> number * READ_GAP_NANOS + draw(2 * number, READ_GAP_NANOS),
        this::read,
        stopped);
  }

  /** Sends no more, and gives what is under way one time-out to end. */
  StaleCounted finish() {
    finished = true;
    long limitNanos = clock.nanos() + pace.timeout().toNanos();
    while (inFlight.get() > 0 && clock.nanos() < limitNanos) {
      clock.sleepUntil(clock.nanos() + POLL_NANOS);
    }
    return counted();
  }

  private void hire(int threads, LongUnaryOperator offset, Errand errand, BooleanSupplier stopped) {
    AtomicLong next = new AtomicLong();
    for (int i = 0; i < threads; i++) {
      clock.start("stale-probe", () -> work(next, offset, errand, stopped));
    }
  }

  private void work(
      AtomicLong next, LongUnaryOperator offset, Errand errand, BooleanSupplier stopped) {
    Request request = new Request(layout);
    while (true) {
      long number = next.getAndIncrement();
      long dueNanos = offset.applyAsLong(number) - pace.warmup().toNanos();
      if (dueNanos >= pace.duration().toNanos()) {
        return;
      }
      clock.sleepUntil(dueNanos);
      inFlight.incrementAndGet();
      try {
        if (finished || stopped.getAsBoolean()) {
          return;
        }
        if (clock.nanos() - dueNanos <= MOST_LATE_NANOS) {
          errand.run(number, request);
        }
      } catch (StoreException | RuntimeException unanswered) {
        // It says nothing of staleness, and the workload's own requests count the errors.
      } finally {
        inFlight.decrementAndGet();
      }
    }
  }

  /** Each field holds the version alone, whatever size the workload's values have. */
  private void write(long version, Request request) throws StoreException {
    request.setOperation(Operation.UPSERT);
    request.key().set(keyPrefix + version % RECORDS);
    for (int field = 0; field < layout.fields().size(); field++) {
      ByteBuffer.wrap(request.value(field).resize(Long.BYTES)).putLong(version);
    }
    versions.sent((int) version, clock.nanos());
    store.upsert(request);
    versions.acknowledged((int) version, clock.nanos());
    writes.incrementAndGet();
  }

  private void read(long number, Request request) throws StoreException {
    int record = (int) draw(2 * number + 1, RECORDS);
    request.key().set(keyPrefix + record);
    request.setReadFields(new Fields(0, 1));
    Found found = new Found();
    long startNanos = clock.nanos();
    store.read(request, found);
    long endNanos = clock.nanos();
    if (found.version == Versions.NONE || versions.wasSent(record, found.version)) {
      count(startNanos, versions.read(record, (int) found.version, startNanos, endNanos));
    }
  }

  private long draw(long number, long bound) {
    return SplitMix.below(SplitMix.draw(pace.seed(), number), bound);
  }

  private synchronized void count(long startNanos, OptionalLong ageNanos) {
    if (startNanos < 0) {
      return;
    }
    reads++;
    if (ageNanos.isPresent()) {
      ages.accept(ageNanos.getAsLong());
      staleStarts.accept(startNanos);
    }
  }

  private synchronized StaleCounted counted() {
    boolean any = ages.getCount() > 0;
    return new StaleCounted(
        RECORDS * writeGapNanos,
        writes.get(),
        reads,
        ages.getCount(),
        any ? ages.getMax() : null,
        any ? staleStarts.getMin() : null,
        any ? staleStarts.getMax() : null);
  }

  private static final class Found implements Reply {
    private static final long GARBLED = Long.MIN_VALUE;

    private long version = Versions.NONE;

    @Override
    public void record(byte[] key, int offset, int length) {
      version = GARBLED;
    }

    @Override
    public void field(int field, byte[] value, int offset, int length) {
      if (field == 0 && length == Long.BYTES) {
        version = ByteBuffer.wrap(value, offset, length).getLong();
      }
    }

    @Override
    public void item(long timeMillis, long id, byte[] value, int offset, int length) {
      version = GARBLED;
    }
  }
}
