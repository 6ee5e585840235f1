package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps calls out of a database that is closing, where they would crash the JVM. Threads count
 * themselves in cells that lie far apart, so that calls do not contend as on a read lock.
 */
final class Gate {
  private static final int CELLS = 256;
  private static final int INTS_APART = 32;

  private final AtomicIntegerArray inside = new AtomicIntegerArray(CELLS * INTS_APART);
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Returns the ticket to {@link #leave} with. */
  int enter() throws StoreException {
    int cell = (int) (Thread.currentThread().getId() % CELLS) * INTS_APART;
    inside.incrementAndGet(cell);
    if (closed.get()) {
      leave(cell);
      throw StoreException.failed("closed", "the store is closed", null);
    }
    return cell;
  }

  void leave(int ticket) {
    inside.decrementAndGet(ticket);
  }

  /** Admits no more calls. True for the first caller only, if those inside have left in time. */
  boolean close(Duration patience) {
    if (closed.getAndSet(true)) {
      return false;
    }
    long start = System.nanoTime();
    for (int cell = 0; cell < inside.length(); cell += INTS_APART) {
      while (inside.get(cell) > 0) {
        if (System.nanoTime() - start > patience.toNanos()) {
          return false;
        }
        LockSupport.parkNanos(1_000_000);
      }
    }
    return true;
  }
}
