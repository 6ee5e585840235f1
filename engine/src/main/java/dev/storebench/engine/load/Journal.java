package dev.storebench.engine.load;

import dev.storebench.engine.tally.Ending;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * One worker's requests on their way to the tally: a ring with one writer and one reader, which
 * allocates nothing and takes no lock.
 *
 * <p>A request is entered before it is sent. So the reader can settle one that is overdue by moving
 * past it, and what the worker writes there afterwards is never read: each request counts once.
 */
final class Journal {
  /** Takes requests that have ended. */
  interface Reader {
    /** Once it was due, the worker's request before it was in the store for {@code heldNanos}. */
    void ended(
        int operation, long dueNanos, long sentNanos, long endNanos, long heldNanos, Ending ending);
  }

  /** What {@link #sentNanosInFlight} says of a worker that is between requests. */
  static final long IDLE = Long.MAX_VALUE;

  private static final int DUE = 0;
  private static final int SENT = 1;
  private static final int END = 2;
  private static final int OPERATION = 3;
  private static final int WIDTH = 4;

  // Places in `shared`, set apart so that the two threads do not write to one cache line.
  private static final int STARTED = 8;
  private static final int FINISHED = 9;
  private static final int FLOOR = 10;
  private static final int READ = 24;

  private final AtomicLongArray shared = new AtomicLongArray(40);
  private final long[] entries;
  private final Ending[] endings;
  private final int mask;

  // Of the request that the reader had last.
  private long lastSentNanos;
  private long lastEndNanos;

  /** The capacity is a power of two. The worker's first request is not due before the floor. */
  Journal(int capacity, long floorNanos) {
    entries = new long[capacity * WIDTH];
    endings = new Ending[capacity];
    mask = capacity - 1;
    shared.set(FLOOR, floorNanos);
  }

  /** For the worker: whether it must wait for the reader. */
  boolean full() {
    return shared.getPlain(FINISHED) - shared.getAcquire(READ) > mask;
  }

  /** For the worker: none of its requests that have yet to end is due before this time. */
  void raiseFloor(long dueNanos) {
    shared.setRelease(FLOOR, dueNanos);
  }

  /** For the worker: a request is about to be sent. */
  void start(int operation, long dueNanos, long sentNanos) {
    long number = shared.getPlain(FINISHED);
    int at = slot(number) * WIDTH;
    entries[at + DUE] = dueNanos;
    entries[at + SENT] = sentNanos;
    entries[at + OPERATION] = operation;
    shared.setRelease(STARTED, number + 1);
  }

  /** For the worker: the request has ended. */
  @SuppressWarnings("ReferenceEquality")
  void finish(long endNanos, Ending ending) {
    long number = shared.getPlain(FINISHED);
    entries[slot(number) * WIDTH + END] = endNanos;
    // Storing a reference costs a fence in the collector, and most are the same constant.
    if (endings[slot(number)] != ending) {
      endings[slot(number)] = ending;
    }
    shared.setRelease(FINISHED, number + 1);
  }

  /**
   * Hands over what has ended, and settles the request in flight if it is overdue.
   *
   * @return a time before which no request that this worker has claimed is still open
   */
  long drain(Reader reader, long nowNanos, long timeoutNanos) {
    long floorNanos = shared.get(FLOOR);
    long started = shared.get(STARTED);
    long finished = shared.get(FINISHED);
    long read = shared.getPlain(READ);
    if (read < finished) {
      hand(reader, read, finished);
      read = finished;
    }
    if (read < started && nowNanos - entries[slot(read) * WIDTH + SENT] > timeoutNanos) {
      handOverdue(reader, slot(read) * WIDTH, timeoutNanos);
      read++;
    }
    shared.setRelease(READ, read);
    return read > finished ? Long.MAX_VALUE : floorNanos;
  }

  /** When the request that the worker is inside of was sent, or {@link #IDLE}. */
  long sentNanosInFlight() {
    long started = shared.get(STARTED);
    return started > shared.get(FINISHED) ? entries[slot(started - 1) * WIDTH + SENT] : IDLE;
  }

  /** Works on local copies: this object may share a cache line with one that the worker writes. */
  private void hand(Reader reader, long from, long to) {
    long[] times = entries;
    Ending[] ends = endings;
    int lastSlot = mask;
    long sentNanos = lastSentNanos;
    long endNanos = lastEndNanos;
    for (long number = from; number < to; number++) {
      int slot = (int) number & lastSlot;
      int at = slot * WIDTH;
      long dueNanos = times[at + DUE];
      long heldNanos = held(sentNanos, endNanos, dueNanos);
      sentNanos = times[at + SENT];
      endNanos = times[at + END];
      reader.ended(
          (int) times[at + OPERATION], dueNanos, sentNanos, endNanos, heldNanos, ends[slot]);
    }
    lastSentNanos = sentNanos;
    lastEndNanos = endNanos;
  }

  private void handOverdue(Reader reader, int at, long timeoutNanos) {
    long dueNanos = entries[at + DUE];
    long heldNanos = held(lastSentNanos, lastEndNanos, dueNanos);
    lastSentNanos = entries[at + SENT];
    lastEndNanos = lastSentNanos + timeoutNanos;
    reader.ended(
        (int) entries[at + OPERATION],
        dueNanos,
        lastSentNanos,
        lastEndNanos,
        heldNanos,
        Ending.TIMED_OUT);
  }

  private static long held(long earlierSentNanos, long earlierEndNanos, long dueNanos) {
    return Math.max(0, earlierEndNanos - Math.max(earlierSentNanos, dueNanos));
  }

  private int slot(long number) {
    return (int) number & mask;
  }
}
