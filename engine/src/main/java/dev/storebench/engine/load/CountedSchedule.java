package dev.storebench.engine.load;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Evenly spaced due times for a number of requests, none of which is dropped. A request that has
 * waited half the time-out falls due anew. What still waits at the end of the phase is never due.
 */
public final class CountedSchedule implements Schedule {
  private final long count;
  private final double gapNanos;
  private final long durationNanos;
  private final long longestWaitNanos;
  private final LongSupplier clock;
  private final BooleanSupplier stopped;
  private final AtomicLong next = new AtomicLong();
  private volatile boolean slipped;

  /** The count may be {@link Demand#ENDLESS}. The pace has no warm-up. */
  public CountedSchedule(
      long count, Pace pace, double rate, LongSupplier clock, BooleanSupplier stopped) {
    this.count = count;
    this.clock = clock;
    this.stopped = stopped;
    gapNanos = 1e9 / rate;
    durationNanos = pace.duration().toNanos();
    longestWaitNanos = pace.timeout().toNanos() / 2;
  }

  @Override
  public boolean claim(Ticket ticket, long beforeNanos) {
    while (true) {
      long index = next.get();
      long dueNanos = dueOf(index);
      if (dueNanos >= beforeNanos) {
        return false;
      }
      if (next.compareAndSet(index, index + 1)) {
        if (dueNanos > plannedNanos(index) && !slipped) {
          slipped = true;
        }
        ticket.index = index;
        ticket.dueNanos = dueNanos;
        return true;
      }
    }
  }

  @Override
  public long nextDueNanos() {
    return dueOf(next.get());
  }

  @Override
  public long requestsIn(long nanos) {
    return (long) (nanos / gapNanos);
  }

  /** The last request has its gap too, or the throughput would be above the rate. */
  @Override
  public boolean exhausted(long nowNanos) {
    return next.get() >= count && nowNanos >= plannedNanos(count);
  }

  /** Whether any request fell due anew, so that its latency leaves out a part of its wait. */
  public boolean slipped() {
    return slipped;
  }

  /** How many requests were planned within the duration, and never claimed. */
  public long unclaimed() {
    return Math.max(0, Math.min(count, requestsIn(durationNanos)) - next.get());
  }

  private long dueOf(long index) {
    long nowNanos = clock.getAsLong();
    return index >= count || nowNanos >= durationNanos || stopped.getAsBoolean()
        ? Long.MAX_VALUE
        : Math.max(plannedNanos(index), nowNanos - longestWaitNanos);
  }

  private long plannedNanos(long index) {
    return Math.round(index * gapNanos);
  }
}
