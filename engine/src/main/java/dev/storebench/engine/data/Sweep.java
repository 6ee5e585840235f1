package dev.storebench.engine.data;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Does a numbered job on several threads, outside the measured phase. A step that fails is tried
 * again, and the sweep gives up once no step has succeeded for a while, even if a driver hangs.
 */
public final class Sweep {
  /** One thread's share of the job. A step must be safe to repeat. */
  public interface Step {
    /** Does one step, and returns how many records it covered. */
    int take(long number) throws StoreException;
  }

  private static final long RETRY_NANOS = 100_000_000;

  private final int threads;
  private final BooleanSupplier stopped;

  public Sweep(int threads, BooleanSupplier stopped) {
    this.threads = Math.min(threads, 16);
    this.stopped = stopped;
  }

  /** Whether the run was stopped. */
  public boolean stopped() {
    return stopped.getAsBoolean();
  }

  /**
   * Takes steps 0 to {@code steps - 1}.
   *
   * @param patience how long to go on while steps fail; three times that while they only hang
   * @param progress hears how many records are covered, on the calling thread
   * @return false if the run was stopped first
   */
  public boolean run(long steps, Duration patience, Supplier<Step> perThread, LongConsumer progress)
      throws StoreException {
    Job job = new Job(steps);
    CountDownLatch running = new CountDownLatch(threads);
    for (int i = 0; i < threads; i++) {
      Thread thread = new Thread(() -> job.work(perThread, running), "sweep-" + i);
      thread.setDaemon(true);
      thread.start();
    }
    try {
      while (!running.await(100, TimeUnit.MILLISECONDS)) {
        progress.accept(job.records.get());
        job.check(patience);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      job.abandoned = true;
    }
    job.check(patience);
    progress.accept(job.records.get());
    return !stopped.getAsBoolean();
  }

  private final class Job {
    private final long steps;
    private final AtomicLong next = new AtomicLong();
    private final AtomicLong records = new AtomicLong();
    private final AtomicReference<StoreException> errorSinceSuccess = new AtomicReference<>();
    private final AtomicReference<Throwable> crash = new AtomicReference<>();
    private volatile long lastSuccessNanos = System.nanoTime();
    private volatile boolean abandoned;

    Job(long steps) {
      this.steps = steps;
    }

    void work(Supplier<Step> perThread, CountDownLatch running) {
      try {
        Step step = perThread.get();
        long number = next.getAndIncrement();
        while (number < steps && !abandoned && !stopped.getAsBoolean()) {
          try {
            records.addAndGet(step.take(number));
            lastSuccessNanos = System.nanoTime();
            errorSinceSuccess.set(null);
            number = next.getAndIncrement();
          } catch (StoreException e) {
            errorSinceSuccess.set(e);
            LockSupport.parkNanos(RETRY_NANOS);
          }
        }
      } catch (RuntimeException | Error e) {
        crash.set(e);
      } finally {
        running.countDown();
      }
    }

    void check(Duration patience) throws StoreException {
      Throwable crashed = crash.get();
      if (crashed != null) {
        throw StoreException.unknown("adapter-error", crashed.toString(), crashed);
      }
      long waitedNanos = System.nanoTime() - lastSuccessNanos;
      StoreException error = errorSinceSuccess.get();
      if (error != null && waitedNanos > patience.toNanos()) {
        throw error;
      }
      if (waitedNanos > 3 * patience.toNanos()) {
        throw StoreException.unknown(
            "timeout", "the store gave no answer for " + 3 * patience.toSeconds() + " s", null);
      }
    }
  }
}
