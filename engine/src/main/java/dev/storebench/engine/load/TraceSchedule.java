package dev.storebench.engine.load;

import java.util.concurrent.atomic.AtomicLong;

/** The due times of a trace's rows. Claiming allocates nothing, takes no lock and never waits. */
final class TraceSchedule implements Schedule {
  private final ReadAhead rows;
  private final long size;

  private final AtomicLong next = new AtomicLong();

  TraceSchedule(ReadAhead rows, long size) {
    this.rows = rows;
    this.size = size;
  }

  @Override
  public boolean claim(Ticket ticket, long beforeNanos) {
    while (true) {
      long index = next.get();
      if (index == size || !rows.holds(index)) {
        return false;
      }
      long dueNanos = rows.dueNanos(index);
      if (dueNanos >= beforeNanos) {
        if (index == next.get()) {
          return false;
        }
      } else if (next.compareAndSet(index, index + 1)) {
        ticket.index = index;
        ticket.dueNanos = dueNanos;
        return true;
      }
    }
  }

  @Override
  public long nextDueNanos() {
    while (true) {
      long horizonNanos = rows.horizonNanos();
      long index = next.get();
      if (index == size) {
        return Long.MAX_VALUE;
      }
      long dueNanos = rows.holds(index) ? rows.dueNanos(index) : horizonNanos;
      if (index == next.get()) {
        return dueNanos;
      }
    }
  }

  /** It counts the rows that have been read, since a burst is far above the mean rate. */
  @Override
  public long requestsIn(long nanos) {
    long fromNanos = nextDueNanos();
    long second = next.get() + 1;
    long low = second;
    long high = rows.published();
    while (low < high) {
      long middle = (low + high) >>> 1;
      // The place of a row that was claimed meanwhile may hold a later row.
      if (rows.dueNanos(middle) - fromNanos <= nanos || middle < next.get()) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - second;
  }

  @Override
  public long lateNanos(long dueNanos) {
    return rows.lateNanos(dueNanos);
  }
}
