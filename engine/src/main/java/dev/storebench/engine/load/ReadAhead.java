package dev.storebench.engine.load;

import dev.storebench.workloads.trace.Playback;
import dev.storebench.workloads.trace.Row;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A trace's next rows, which a thread of its own keeps ready in a ring. Each is taken once, by any
 * thread, with no lock and no allocation. Its place is then filled again.
 */
final class ReadAhead {
  private static final int PUBLISHED_TOGETHER = 256;
  private static final long ROOM_WAIT_NANOS = 2_000_000;

  /** Lateness is remembered by due time, in stretches of 4 ms, for over four minutes. */
  private static final int STRETCH_BITS = 22;

  private static final int STRETCHES = 1 << 16;

  private final Playback playback;
  private final LongUnaryOperator dueOfTime;
  private final int mask;
  private final Row[] rows;
  private final AtomicLongArray due;

  /** For each place, the number of the row that may go there next. */
  private final AtomicLongArray free;

  /** For each stretch, its number and then the lateness. */
  private final AtomicLongArray late = new AtomicLongArray(2 * STRETCHES);

  private volatile long published;
  private volatile long publishedDueNanos = Long.MIN_VALUE;
  private volatile @Nullable RuntimeException stop;

  /** Fills the ring, whose capacity is a power of two. */
  ReadAhead(Playback playback, LongUnaryOperator dueOfTime, int capacity) {
    this.playback = playback;
    this.dueOfTime = dueOfTime;
    mask = capacity - 1;
    rows = Stream.generate(Row::new).limit(capacity).toArray(Row[]::new);
    due = new AtomicLongArray(capacity);
    free = new AtomicLongArray(LongStream.range(0, capacity).toArray());
    publish(fill(capacity));
  }

  /** Reads on, until the trace ends or {@link #close} is called. */
  void run(Clock clock) {
    // A row that had to wait for room was held up by those before it, and not by reading.
    long roomNanos = Long.MIN_VALUE;
    try (playback) {
      while (playback.hasNext() && stop == null) {
        long filled = fill(PUBLISHED_TOGETHER);
        if (filled > published) {
          noteLateness(filled, clock.nanos(), roomNanos);
          publish(filled);
        } else {
          roomNanos = clock.nanos() + ROOM_WAIT_NANOS;
          clock.sleepUntil(roomNanos);
        }
      }
    } catch (RuntimeException e) {
      stop = e;
    }
  }

  void close() {
    stop = new IllegalStateException("the replay has ended");
  }

  /** Whether a row has been read. It throws if the row never will be. */
  boolean holds(long index) {
    if (index < published) {
      return true;
    }
    RuntimeException reason = stop;
    if (reason != null) {
      throw reason;
    }
    return false;
  }

  /** How many rows have been read. */
  long published() {
    return published;
  }

  /** No row that has yet to be read is due before this time. Ask before {@link #holds}. */
  long horizonNanos() {
    return publishedDueNanos;
  }

  /** Of a row that it holds. Once the row is released, the answer may be another's. */
  long dueNanos(long index) {
    return due.get((int) index & mask);
  }

  Row row(long index) {
    return rows[(int) index & mask];
  }

  void release(long index) {
    free.setRelease((int) index & mask, index + mask + 1);
  }

  /** For how long after this due time its rows had not been read. */
  long lateNanos(long dueNanos) {
    long stretch = dueNanos >> STRETCH_BITS;
    int at = 2 * ((int) stretch & (STRETCHES - 1));
    return late.get(at) == stretch ? late.get(at + 1) : 0;
  }

  /**
   * Reads up to so many rows, and returns the number of the next. A field that counted them would
   * share a cache line with what every worker reads (TraceBenchmark).
   */
  private long fill(int most) {
    long next = published;
    for (long end = next + most; next < end && playback.hasNext(); next++) {
      int place = (int) next & mask;
      if (free.getAcquire(place) != next) {
        break;
      }
      rows[place] = playback.next(rows[place]);
      due.setRelease(place, dueOfTime.applyAsLong(rows[place].timeNanos()));
    }
    return next;
  }

  private void publish(long filled) {
    long lastDueNanos = dueNanos(filled - 1);
    published = filled;
    publishedDueNanos = lastDueNanos;
  }

  private void noteLateness(long filled, long nowNanos, long roomNanos) {
    for (long index = published; index < filled && dueNanos(index) < nowNanos; index++) {
      long dueNanos = dueNanos(index);
      long lateNanos = nowNanos - Math.max(dueNanos, roomNanos);
      if (lateNanos > lateNanos(dueNanos)) {
        long stretch = dueNanos >> STRETCH_BITS;
        int at = 2 * ((int) stretch & (STRETCHES - 1));
        late.set(at + 1, lateNanos);
        late.set(at, stretch);
      }
    }
  }
}
