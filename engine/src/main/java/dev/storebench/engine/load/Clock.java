package dev.storebench.engine.load;

import java.util.concurrent.locks.LockSupport;

/** Time, and the threads that wait on it. Tests run the whole load loop on a virtual one. */
public interface Clock {
  long nanos();

  /** Returns at or after the time, never before. */
  void sleepUntil(long nanos);

  /** Runs the task on a thread of its own, which does not keep the JVM alive. */
  void start(String name, Runnable task);

  /** The machine's monotonic clock, reading 0 when {@link System#nanoTime} reads the origin. */
  static Clock since(long originNanos, SpareThreads threads) {
    return new Clock() {
      @Override
      public long nanos() {
        return System.nanoTime() - originNanos;
      }

      @Override
      public void sleepUntil(long nanos) {
        for (long left = nanos - nanos(); left > 0; left = nanos - nanos()) {
          LockSupport.parkNanos(left);
        }
      }

      @Override
      public void start(String name, Runnable task) {
        threads.run(name, task);
      }
    };
  }
}
