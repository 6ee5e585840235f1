package dev.storebench.engine.load;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Time, and the threads that wait on it. Tests run the whole load loop on a virtual one. */
public interface Clock {
  long nanos();

  /** Returns at or after the time, never before. */
  void sleepUntil(long nanos);

  /** As {@link #sleepUntil}, but it stays awake for the last part. */
  default void spinUntil(long nanos) {
    sleepUntil(nanos);
  }

  /** Runs the task on a thread of its own, which does not keep the JVM alive. */
  void start(String name, Runnable task);

  /** The machine's monotonic clock, reading 0 when {@link System#nanoTime} reads the origin. */
  static Clock since(long originNanos, SpareThreads threads) {
    return new Clock() {
      /** More than the system is usually late in waking a thread. */
      private static final long AWAKE_NANOS = 300_000;

      /** Less than it takes to get the core back from another thread. */
      private static final long SELFISH_NANOS = 3_000;

      /**
       * Waking a thread takes a core for half as long, so shorter sleeps would only keep it busy.
       */
      private static final long LEAST_SLEEP_NANOS = 20_000;

      private final int spareCores = Runtime.getRuntime().availableProcessors() - 1;
      private final AtomicInteger spinning = new AtomicInteger();

      @Override
      public long nanos() {
        return System.nanoTime() - originNanos;
      }

      @Override
      public void sleepUntil(long nanos) {
        for (long left = nanos - nanos(); left > 0; left = nanos - nanos()) {
          LockSupport.parkNanos(Math.max(left, LEAST_SLEEP_NANOS));
        }
      }

      @Override
      @SuppressWarnings("ThreadPriorityCheck") // Only punctuality rests on the yield.
      public void spinUntil(long nanos) {
        sleepUntil(nanos - AWAKE_NANOS);
        spinning.incrementAndGet();
        for (long left = nanos - nanos(); left > 0; left = nanos - nanos()) {
          // Where workers crowd the cores, the one that is due first must get one. Otherwise a
          // yield only gives some other thread a whole time slice.
          if (left > SELFISH_NANOS && spinning.get() > spareCores) {
            Thread.yield();
          }
        }
        spinning.decrementAndGet();
      }

      @Override
      public void start(String name, Runnable task) {
        threads.run(name, task);
      }
    };
  }
}
