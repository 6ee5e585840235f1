package dev.storebench.engine.load;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.ValueWriter;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.trace.Playback;
import dev.storebench.workloads.trace.Row;
import dev.storebench.workloads.trace.Trace;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A trace's rows, put to a store in their order. The warm-up has the first of them. */
public final class TraceDemand implements Demand {
  /** A tenth of a second at a million rows a second. */
  private static final int MOST_AHEAD = 1 << 17;

  /** Workers that woke more often would take the processor from the reader. */
  private static final long ROW_WAIT_NANOS = 2_000_000;

  private final Trace trace;
  private final Layout layout;
  private final double speed;
  private final long seed;
  private final ReadAhead rows;
  private final PortableDemand portable;
  private final LongAdder waitedNanos = new LongAdder();
  private volatile @Nullable Clock clock;

  /** Reads the first rows. */
  public TraceDemand(Store store, Trace trace, Pace pace) {
    this(store, trace, pace, MOST_AHEAD);
  }

  TraceDemand(Store store, Trace trace, Pace pace, int mostAhead) {
    this.trace = trace;
    layout = trace.layout();
    seed = pace.seed();
    Double rate = pace.rate();
    speed = rate == null ? 1 : trace.speed(rate);
    long startNanos = -pace.warmup().toNanos();
    rows =
        new ReadAhead(
            new Playback(trace, rate == null || pace.arrivals() == Arrivals.EVEN, seed),
            rate == null
                ? timeNanos -> Long.MAX_VALUE
                : timeNanos -> startNanos + (long) (timeNanos / speed),
            (int) Math.min(mostAhead, 2 * Long.highestOneBit(size())));
    portable = new PortableDemand(store, new Requests());
  }

  @Override
  public List<NamedOperation> operations() {
    return portable.operations();
  }

  @Override
  public boolean overlaps() {
    return portable.overlaps();
  }

  @Override
  public Sender sender() {
    return portable.sender();
  }

  @Override
  public Optional<Lanes> lanes(int count) {
    return portable.lanes(count);
  }

  @Override
  public Schedule schedule(Pace pace, double rate) {
    return new TraceSchedule(rows, size());
  }

  @Override
  public int mostWaiting(Pace pace) {
    double peak = Math.max(trace.survey().rate(), trace.survey().timing().peakRate());
    return pace.mostWaiting(pace.rate() == null ? 0 : speed * peak);
  }

  @Override
  public long size() {
    return trace.survey().rows();
  }

  @Override
  public void begin(Clock time) {
    clock = time;
    time.start("trace-reader", () -> rows.run(time));
  }

  @Override
  public void end() {
    rows.close();
  }

  @Override
  public long waitedNanos() {
    return waitedNanos.sum();
  }

  /** Only a closed loop waits here: a schedule hands out no row before it is read. */
  private Row await(long index) {
    while (!rows.holds(index)) {
      Clock time = Objects.requireNonNull(clock);
      long fromNanos = time.nanos();
      time.sleepUntil(fromNanos + ROW_WAIT_NANOS);
      waitedNanos.add(fromNanos < 0 ? 0 : time.nanos() - fromNanos);
    }
    return rows.row(index);
  }

  private final class Requests implements Source, Source.Maker {
    @Override
    public Layout layout() {
      return layout;
    }

    @Override
    public Set<Operation> operations() {
      return layout.operations();
    }

    @Override
    public boolean missesExpected() {
      return trace.missesExpected();
    }

    @Override
    public Maker maker() {
      return this;
    }

    @Override
    public void fill(long index, long dueNanos, Request request) {
      Row row = await(index);
      request.setOperation(row.operation());
      request.key().set(row.key().array(), 0, row.key().length());
      // A faster replay shortens lives alike, so that about the same reads find their records.
      request.setTtlSeconds(
          row.ttlSeconds() == 0
              ? 0
              : (int)
                  Math.max(
                      1, Math.min(Row.MOST_TTL_SECONDS, Math.round(row.ttlSeconds() / speed))));
      int bytes = row.writesValue() ? trace.survey().bytesOf(row) : 0;
      rows.release(index);
      ValueWriter.random(SplitMix.draw(seed, ~index), bytes, request.value(0));
    }

    @Override
    public Operation operationAt(long index) {
      Operation operation = await(index).operation();
      rows.release(index);
      return operation;
    }

    @Override
    public void acknowledged() {}
  }
}
