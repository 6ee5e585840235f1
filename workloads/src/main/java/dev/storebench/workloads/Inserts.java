package dev.storebench.workloads;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Numbers a trial's inserts from 0, and remembers which of the most recent ones were acknowledged.
 * An insert that is slow, failed or never sent is a gap, which holds up no other. Lock-free, in
 * fixed memory.
 */
final class Inserts {
  /** What {@link #takeOldest} gives when there is nothing to take. */
  static final long NONE = -1;

  private static final int FLAGS_PER_WORD = 32;

  /** A ring of words: the lap of the ring in the upper half, a flag per insert in the lower. */
  private final AtomicLongArray words;

  private final int lapShift;
  private final AtomicLong next = new AtomicLong();
  private final AtomicLong end = new AtomicLong();
  private final AtomicLong taken = new AtomicLong();

  /** Remembers the last {@code window} inserts: a power of two, 32 or more. */
  Inserts(int window) {
    words = new AtomicLongArray(window / FLAGS_PER_WORD);
    lapShift = Integer.numberOfTrailingZeros(window);
  }

  long claim() {
    return next.getAndIncrement();
  }

  void acknowledge(long insert) {
    int slot = slot(insert);
    long lap = insert >>> lapShift;
    long word;
    long marked;
    do {
      word = words.get(slot);
      if (word >>> FLAGS_PER_WORD > lap) {
        return;
      }
      marked = (word >>> FLAGS_PER_WORD == lap ? word : lap << FLAGS_PER_WORD) | flag(insert);
    } while (!words.compareAndSet(slot, word, marked));
    end.accumulateAndGet(insert + 1, Math::max);
  }

  /** True only if it was acknowledged; false also for one that has left the window. */
  boolean isAcknowledged(long insert) {
    long word = words.get(slot(insert));
    return word >>> FLAGS_PER_WORD == insert >>> lapShift && (word & flag(insert)) != 0;
  }

  /** One past the newest acknowledged insert. */
  long end() {
    return end.get();
  }

  /** The oldest insert before an {@link #end()} that is neither taken nor forgotten. */
  long start(long end) {
    return Math.min(end, Math.max(taken.get(), end - (1L << lapShift)));
  }

  /** Gives the oldest acknowledged insert to one caller only, passing over gaps for good. */
  long takeOldest() {
    while (true) {
      long seen = taken.get();
      long limit = end();
      long oldest = start(limit);
      while (oldest < limit && !isAcknowledged(oldest)) {
        oldest++;
      }
      if (oldest == limit) {
        return NONE;
      }
      if (taken.compareAndSet(seen, oldest + 1)) {
        return oldest;
      }
    }
  }

  private int slot(long insert) {
    return (int) (insert / FLAGS_PER_WORD) & (words.length() - 1);
  }

  private static long flag(long insert) {
    return 1L << (insert % FLAGS_PER_WORD);
  }
}
