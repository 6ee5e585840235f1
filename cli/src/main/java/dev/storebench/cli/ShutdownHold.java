package dev.storebench.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While it is open, Ctrl-C and SIGTERM ask the run to end, and the JVM stays until it is closed.
 * The JVM then exits with 128 plus the signal's number.
 */
final class ShutdownHold implements AutoCloseable {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  private final CountDownLatch closed = new CountDownLatch(1);

  ShutdownHold(Runnable askToEnd) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> hold(askToEnd), "shutdown-hold"));
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private void hold(Runnable askToEnd) {
    if (closed.getCount() == 0) {
      return;
    }
    // A library's own hook, such as that of Testcontainers, finds the run clearing up beside it.
    Thread.setDefaultUncaughtExceptionHandler((thread, raced) -> {});
    askToEnd.run();
    try {
      closed.await(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
