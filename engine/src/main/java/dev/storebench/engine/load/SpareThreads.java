package dev.storebench.engine.load;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads that stand by. Starting one waits until the system has run it, which on a busy machine
 * takes milliseconds: too slow for the thousand a second that a frozen store holds.
 */
public final class SpareThreads {
  private final ThreadPoolExecutor pool;

  /** Starts this many now. More are started when they are needed. */
  public SpareThreads(int count) {
    pool =
        new ThreadPoolExecutor(
            count,
            Integer.MAX_VALUE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            task -> {
              Thread thread = new Thread(task, "spare");
              thread.setDaemon(true);
              return thread;
            });
    pool.prestartAllCoreThreads();
  }

  void run(String name, Runnable task) {
    pool.execute(
        () -> {
          Thread.currentThread().setName(name);
          task.run();
        });
  }
}
