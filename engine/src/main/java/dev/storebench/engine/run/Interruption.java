package dev.storebench.engine.run;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Carries Ctrl-C to the thread that runs the trials. That thread is interrupted only inside a wait,
 * since an interrupt would close any file channel that it is writing to.
 */
final class Interruption {
  /** Something that blocks until it is done or interrupted. */
  interface Wait<T, E extends Exception> {
    T await() throws E, IOException, InterruptedException;
  }

  private boolean asked;
  private @Nullable Thread waiting;

  synchronized void ask() {
    asked = true;
    if (waiting != null) {
      waiting.interrupt();
    }
  }

  synchronized boolean asked() {
    return asked;
  }

  /** Waits, and leaves the thread's interrupt flag clear. */
  <T, E extends Exception> T during(Wait<T, E> wait) throws E, IOException, InterruptedException {
    synchronized (this) {
      if (asked) {
        throw new InterruptedException();
      }
      waiting = Thread.currentThread();
    }
    try {
      return wait.await();
    } finally {
      synchronized (this) {
        waiting = null;
        Thread.interrupted();
      }
    }
  }
}
