package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.Statement;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Sends a load's writes no faster than the server takes them within its own time-out. */
final class Loading {
  /** A node whose code is not compiled yet times out under many more. */
  private static final int FIRST_WINDOW = 8;

  private static final int MOST_WINDOW = 128;

  /** Writes that cannot be sent again stay far from the server's time-out of 2 s. */
  private static final int MOST_CAREFUL_WINDOW = 32;

  private static final Duration SLOW_CAREFUL_WRITE = Duration.ofMillis(100);

  /**
   * Batches take turns, so the writes in flight do not grow with the loader's threads, and a slow
   * server still finishes a batch now and then.
   */
  private final Semaphore turns = new Semaphore(2, true);

  private final Client client;
  private final int mostWindow;
  private final Duration slowWrite;

  /**
   * A batch's writes in flight. It doubles after a batch, and starts over after an error or slow
   * writes.
   */
  private volatile int window = FIRST_WINDOW;

  /** For batches that are sent again if they fail. */
  static Loading repeatable(Client client) {
    return new Loading(client, MOST_WINDOW, Client.PATIENCE);
  }

  /** For batches whose failure ends the load. */
  static Loading neverRepeated(Client client) {
    return new Loading(client, MOST_CAREFUL_WINDOW, SLOW_CAREFUL_WRITE);
  }

  private Loading(Client client, int mostWindow, Duration slowWrite) {
    this.client = client;
    this.mostWindow = mostWindow;
    this.slowWrite = slowWrite;
  }

  <S extends Statement<S>> void write(List<S> batch) throws StoreException {
    if (batch.isEmpty()) {
      return;
    }
    List<S> writes =
        batch.stream()
            .map(
                write ->
                    write.setTimeout(Client.PATIENCE).setConsistencyLevel(client.levels().load()))
            .toList();
    turns.acquireUninterruptibly();
    int used = window;
    int next = FIRST_WINDOW;
    try {
      long startNanos = System.nanoTime();
      client.executeAll(writes, used);
      int rounds = (writes.size() - 1) / used + 1;
      if ((System.nanoTime() - startNanos) / rounds < slowWrite.toNanos()) {
        next = Math.min(mostWindow, 2 * used);
      }
    } finally {
      window = next;
      turns.release();
    }
  }
}
