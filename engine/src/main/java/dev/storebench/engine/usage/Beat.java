package dev.storebench.engine.usage;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes readings on a thread of its own: at time 0, at even steps, at the end of the baseline and
 * at the end of the measured phase. Steps that a slow reading has overrun are left out.
 */
final class Beat {
  /** Takes one reading. */
  interface Reader {
    /** An edge is the start or the end of the phase that the SLO judges. */
    void read(boolean edge);
  }

  /** On the second the trial's JVM writes its interval, and both at once would take two cores. */
  private static final long LAG_NANOS = 150_000_000;

  /** A phase that may last this long is one that a count of requests, or the user, will end. */
  private static final long OPEN_ENDED_NANOS = Duration.ofDays(7).toNanos();

  private final long leastStepNanos;
  private final int mostSteps;
  private final long judgedNanos;
  private final long endNanos;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);

  /** A long trial takes its steps so many at a time, or its report would be slow to make. */
  Beat(Duration step, int mostSteps, @Nullable Long baselineNanos, Duration duration) {
    endNanos = duration.toNanos();
    leastStepNanos = step.toNanos();
    this.mostSteps = mostSteps;
    judgedNanos = baselineNanos == null ? endNanos : baselineNanos;
  }

  /** When the next reading is due, given the time now. Past the end if none is. */
  long after(long dueNanos, long nowNanos) {
    if (dueNanos >= endNanos) {
      return Long.MAX_VALUE;
    }
    long spanNanos = endNanos >= OPEN_ENDED_NANOS ? Math.max(1, nowNanos) : endNanos;
    long stepNanos = leastStepNanos * ((spanNanos - 1) / (leastStepNanos * mostSteps) + 1);
    long lagNanos = Math.min(LAG_NANOS, stepNanos / 5);
    long step = (Math.max(dueNanos, nowNanos) / stepNanos + 1) * stepNanos + lagNanos;
    return Math.min(step, dueNanos < judgedNanos ? judgedNanos : endNanos);
  }

  /**
   * Starts the thread.
   *
   * @param preparation runs on that thread at once
   */
  void start(String name, long originNanos, Runnable preparation, Reader reader) {
    Thread thread =
        new Thread(
            () -> {
              try {
                preparation.run();
                keep(originNanos, reader);
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              } finally {
                ended.countDown();
              }
            },
            name);
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits up to the limit for the last reading, and then begins no other. */
  void stopAfter(Duration limit) {
    try {
      ended.await(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    stopped.countDown();
  }

  private void keep(long originNanos, Reader reader) throws InterruptedException {
    long dueNanos = 0;
    while (dueNanos <= endNanos
        && !stopped.await(originNanos + dueNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
      reader.read(dueNanos == 0 || dueNanos == judgedNanos);
      dueNanos = after(dueNanos, System.nanoTime() - originNanos);
    }
  }
}
