package dev.storebench.engine.tally;

import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.Slice;
import dev.storebench.workloads.NamedOperation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** An {@link Interval} that is still being added to. */
final class OpenInterval {
  private static final int DIGITS = 3;

  private final OpenOperation[] operations;

  /** Reads at even places and writes at odd ones, slice after slice. */
  private OpenTraffic[] traffic = {};

  private final ErrorCounts errors = new ErrorCounts();
  private final Histogram lateness;

  /** A driver's own time-out may end a request a little before the engine's would. */
  private final long expiredNanos;

  private int firstSlice;

  /** The place of the reads of the slice that it is turned to. */
  private int reads;

  private boolean inFlightLimit;

  OpenInterval(List<NamedOperation> asked, long timeoutNanos) {
    expiredNanos = timeoutNanos - timeoutNanos / 10;
    lateness = new Histogram(timeoutNanos, DIGITS);
    operations =
        asked.stream()
            .map(one -> new OpenOperation(one, timeoutNanos))
            .toArray(OpenOperation[]::new);
  }

  void startAt(int slice) {
    firstSlice = slice;
  }

  /** Names the slice that the next due times and ends lie in. */
  void turnTo(int slice) {
    reads = 2 * (slice - firstSlice);
    int had = traffic.length;
    if (had < reads + 2) {
      traffic = Arrays.copyOf(traffic, reads + 2);
      for (int i = had; i < traffic.length; i++) {
        traffic[i] = new OpenTraffic();
      }
    }
  }

  void due(
      int operation,
      long dueNanos,
      long sentNanos,
      long endNanos,
      long latenessNanos,
      Ending ending) {
    OpenOperation tally = operations[operation];
    long latencyNanos = endNanos - dueNanos;
    tally.requests.add(ending.outcome());
    traffic[reads + tally.side].due(ending.outcome(), latencyNanos);
    lateness.recordValue(latenessNanos);
    if (ending.outcome() == Outcome.OK) {
      tally.latency.recordValue(latencyNanos);
      tally.serviceTime.recordValue(endNanos - sentNanos);
      tally.misses += ending.missed() ? 1 : 0;
    } else {
      tally.expired += latencyNanos >= expiredNanos ? 1 : 0;
      errors.add(ending);
    }
  }

  void ended(int operation, long dueNanos, long endNanos, boolean ok, boolean inPhase) {
    OpenOperation tally = operations[operation];
    traffic[reads + tally.side].ended(dueNanos, endNanos, ok);
    tally.answered += ok && inPhase ? 1 : 0;
  }

  void inFlightLimitReached() {
    inFlightLimit = true;
  }

  Interval toInterval(long startNanos, long endNanos) {
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < traffic.length; i += 2) {
      if (traffic[i].used() || traffic[i + 1].used()) {
        slices.add(
            new Slice(firstSlice + i / 2, traffic[i].toTraffic(), traffic[i + 1].toTraffic()));
      }
    }
    return new Interval(
        startNanos,
        endNanos,
        Stream.of(operations).map(OpenOperation::toTally).toList(),
        errors.toTallies(),
        slices,
        lateness,
        inFlightLimit);
  }

  void clear() {
    Stream.of(operations).forEach(OpenOperation::clear);
    Stream.of(traffic).forEach(OpenTraffic::clear);
    errors.clear();
    lateness.reset();
    inFlightLimit = false;
  }

  private static final class OpenOperation {
    private final NamedOperation operation;

    /** How far its traffic lies from a slice's reads. */
    private final int side;

    private final OpenCounts requests = new OpenCounts();
    private final Histogram latency;
    private final Histogram serviceTime;
    private long misses;
    private long expired;
    private long answered;

    OpenOperation(NamedOperation operation, long timeoutNanos) {
      this.operation = operation;
      side = operation.writes() ? 1 : 0;
      latency = new Histogram(2 * timeoutNanos, DIGITS);
      serviceTime = new Histogram(timeoutNanos, DIGITS);
    }

    Interval.OperationTally toTally() {
      return new Interval.OperationTally(
          operation.name(), requests.toCounts(), misses, expired, answered, latency, serviceTime);
    }

    void clear() {
      requests.clear();
      latency.reset();
      serviceTime.reset();
      misses = 0;
      expired = 0;
      answered = 0;
    }
  }
}
