package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.Statement;
import dev.storebench.adapters.api.StoreException;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Sends a load's writes no faster than the server takes them within its own time-out. */
final class Loading {
  /** A node whose code is not compiled yet times out under many more. */
  private static final int FIRST_WINDOW = 8;

  private static final int MOST_WINDOW = 128;

  /**
   * Batches take turns, so the writes in flight do not grow with the loader's threads, and a slow
   * server still finishes a batch now and then.
   */
  private final Semaphore turns = new Semaphore(2, true);

  private final Client client;

  /** A batch's writes in flight. It doubles after a batch, and starts over after an error. */
  private volatile int window = FIRST_WINDOW;

  Loading(Client client) {
    this.client = client;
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
      client.executeAll(writes, used);
      next = Math.min(MOST_WINDOW, 2 * used);
    } finally {
      window = next;
      turns.release();
    }
  }
}
