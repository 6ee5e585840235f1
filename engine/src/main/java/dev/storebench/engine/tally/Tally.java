package dev.storebench.engine.tally;

import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Slice;
import dev.storebench.workloads.NamedOperation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Files each request under its due time, and its end under the time of that end. Adding allocates
 * nothing once the first intervals have been made, since they are reused. Not thread-safe.
 */
public final class Tally {
  private final List<NamedOperation> operations;
  private final long timeoutNanos;
  private final int slicesPerInterval;
  private final Executor writer;
  private final Consumer<Interval> sink;
  private final List<OpenInterval> open = new ArrayList<>();
  private final Queue<OpenInterval> spare = new ConcurrentLinkedQueue<>();

  /** The first slice of the first open interval, which is negative if that interval is short. */
  private int firstSlice;

  private long endNanos;
  private @Nullable OpenInterval turned;
  private long turnedToNanos;

  /**
   * Prepares a tally.
   *
   * @param edgeNanos a slice's edge at which one interval must end and the next begin
   * @param writer calls the sink, in order, so that a slow disk does not hold up the load
   */
  public Tally(
      List<NamedOperation> operations,
      Duration duration,
      Duration timeout,
      long edgeNanos,
      Executor writer,
      Consumer<Interval> sink) {
    this.operations = operations;
    this.timeoutNanos = timeout.toNanos();
    this.endNanos = duration.toNanos();
    this.writer = writer;
    this.sink = sink;
    // Longer intervals keep a long run's folder small, and bound how many a stall holds open.
    long seconds = Math.max(Math.min(duration.toSeconds() / 1000, 5), timeout.toSeconds() / 5);
    slicesPerInterval = (int) (Math.max(seconds, 1) * 1_000_000_000L / Slice.NANOS);
    firstSlice = -Math.floorMod(-(edgeNanos / Slice.NANOS), slicesPerInterval);
    spare.add(newInterval());
    spare.add(newInterval());
  }

  /**
   * Counts one request, whose operation is a place in the list. One from the warm-up counts only as
   * a sign that the store answered.
   */
  public void add(
      int operation,
      long dueNanos,
      long sentNanos,
      long endedNanos,
      long latenessNanos,
      Ending ending) {
    if (endedNanos < 0 || dueNanos >= endNanos || endNanos <= 0) {
      return;
    }
    if (dueNanos >= 0) {
      sliceAt(dueNanos).due(operation, dueNanos, sentNanos, endedNanos, latenessNanos, ending);
    }
    sliceAt(endedNanos).ended(operation, dueNanos, endedNanos, ending.ok(), endedNanos < endNanos);
  }

  /** Notes that a request due at this time had to wait for {@code max-in-flight}. */
  public void inFlightLimitReached(long dueNanos) {
    if (dueNanos >= 0 && dueNanos < endNanos) {
      intervalAt(dueNanos).inFlightLimitReached();
    }
  }

  /** Cuts the measured phase short. Nothing due or ended after this time has been added yet. */
  public void endAt(long nanos) {
    endNanos = nanos;
  }

  /** Hands over the intervals that are whole, given that all requests due before have ended. */
  public void flushBefore(long settledNanos) {
    while (true) {
      long startNanos = Math.max(firstSlice, 0) * Slice.NANOS;
      long stopNanos = Math.min((firstSlice + slicesPerInterval) * Slice.NANOS, endNanos);
      if (startNanos >= endNanos || settledNanos < stopNanos) {
        return;
      }
      OpenInterval whole = intervalAt(startNanos);
      open.remove(0);
      turned = null;
      firstSlice += slicesPerInterval;
      writer.execute(
          () -> {
            sink.accept(whole.toInterval(startNanos, stopNanos));
            whole.clear();
            spare.add(whole);
          });
    }
  }

  /** The interval, turned to the slice. Most requests fall into the same one as the last. */
  private OpenInterval sliceAt(long nanos) {
    OpenInterval interval = turned;
    if (interval == null || nanos < turnedToNanos || nanos - turnedToNanos >= Slice.NANOS) {
      // What ends after the phase keeps its own slice, in the last interval.
      interval = intervalAt(Math.min(nanos, endNanos - 1));
      interval.turnTo((int) (nanos / Slice.NANOS));
      turned = interval;
      turnedToNanos = nanos - nanos % Slice.NANOS;
    }
    return interval;
  }

  private OpenInterval intervalAt(long nanos) {
    int place = Math.floorDiv((int) (nanos / Slice.NANOS) - firstSlice, slicesPerInterval);
    while (open.size() <= place) {
      OpenInterval reused = spare.poll();
      OpenInterval interval = reused == null ? newInterval() : reused;
      interval.startAt(firstSlice + open.size() * slicesPerInterval);
      open.add(interval);
    }
    return open.get(place);
  }

  private OpenInterval newInterval() {
    return new OpenInterval(operations, timeoutNanos);
  }
}
