package dev.storebench.adapters.api;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Removes expired data on a thread of its own, for a store that does not do so itself. */
public final class Sweeper implements AutoCloseable {
  /** The most entries that one step takes, so that no request waits long behind it. */
  public static final int BATCH = 200;

  private static final Duration PAUSE = Duration.ofMillis(100);

  /** Removes up to {@link #BATCH} entries that are due, and returns how many. */
  public interface Step {
    int run() throws StoreException;
  }

  private final Step step;
  private volatile boolean closed;

  private Sweeper(Step step) {
    this.step = step;
  }

  /** Repeats the step, and pauses for 100 ms whenever it has caught up or failed. */
  public static Sweeper start(Step step) {
    Sweeper sweeper = new Sweeper(step);
    Thread thread = new Thread(sweeper::run, "sweeper");
    thread.setDaemon(true);
    thread.start();
    return sweeper;
  }

  /** Does not wait: one more step may run, and must fail harmlessly on a closed store. */
  @Override
  public void close() {
    closed = true;
  }

  private void run() {
    while (!closed) {
      if (!tookFullBatch()) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private boolean tookFullBatch() {
    try {
      return step.run() >= BATCH;
    } catch (StoreException e) {
      // The requests report an outage. What is due stays due until the store is back.
      return false;
    }
  }
}
