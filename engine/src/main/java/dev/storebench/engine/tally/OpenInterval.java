package dev.storebench.engine.tally;

import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.Slice;
import dev.storebench.workloads.NamedOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** An {@link Interval} that is still being added to. */
final class OpenInterval {
  private static final int DIGITS = 3;

  private final OpenOperation[] operations;

  /** Reads at even places and writes at odd ones, slice after slice. */
  private final List<OpenTraffic> traffic = new ArrayList<>();

  private final ErrorCounts errors = new ErrorCounts();
  private final Histogram lateness;

  /** A driver's own time-out may end a request a little before the engine's would. */
  private final long expiredNanos;

  private int firstSlice;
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
    trafficAt(dueNanos, operation).due(ending.outcome(), latencyNanos);
    lateness.recordValue(latenessNanos);
    if (ending.outcome() == Outcome.OK) {
      tally.latency.recordValue(latencyNanos);
      tally.serviceTime.recordValue(endNanos - sentNanos);
      tally.misses += ending.equals(Ending.MISS) ? 1 : 0;
    } else {
      tally.expired += latencyNanos >= expiredNanos ? 1 : 0;
      errors.add(ending);
    }
  }

  void ended(int operation, long dueNanos, long endNanos, boolean ok, boolean inPhase) {
    trafficAt(endNanos, operation).ended(dueNanos, endNanos, ok);
    operations[operation].answered += ok && inPhase ? 1 : 0;
  }

  void inFlightLimitReached() {
    inFlightLimit = true;
  }

  Interval toInterval(long startNanos, long endNanos) {
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < traffic.size(); i += 2) {
      if (traffic.get(i).used() || traffic.get(i + 1).used()) {
        slices.add(
            new Slice(
                firstSlice + i / 2, traffic.get(i).toTraffic(), traffic.get(i + 1).toTraffic()));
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
    traffic.forEach(OpenTraffic::clear);
    errors.clear();
    lateness.reset();
    inFlightLimit = false;
  }

  private OpenTraffic trafficAt(long nanos, int operation) {
    int reads = 2 * ((int) (nanos / Slice.NANOS) - firstSlice);
    while (traffic.size() < reads + 2) {
      traffic.add(new OpenTraffic());
    }
    return traffic.get(operations[operation].operation.writes() ? reads + 1 : reads);
  }

  private static final class OpenOperation {
    private final NamedOperation operation;
    private final OpenCounts requests = new OpenCounts();
    private final Histogram latency;
    private final Histogram serviceTime;
    private long misses;
    private long expired;
    private long answered;

    OpenOperation(NamedOperation operation, long timeoutNanos) {
      this.operation = operation;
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
