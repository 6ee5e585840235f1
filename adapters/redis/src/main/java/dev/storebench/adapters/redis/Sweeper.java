package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import redis.clients.jedis.CommandArguments;

/** Takes the keys of expired records out of the index, over a connection of its own. */
final class Sweeper implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** Redis serves nobody else during a script, so each does little. */
  private static final int BATCH = 200;

  private final Client client;
  private final CommandArguments sweep;
  private volatile boolean closed;

  Sweeper(Endpoint endpoint, Keys keys, Duration timeout) {
    client = new Client(endpoint, 1, timeout);
    sweep = Script.SWEEP.call(2).add(keys.index()).add(keys.deadlines()).add(BATCH);
    Thread thread = new Thread(this::run, "redis-sweeper");
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    while (!closed) {
      if (!sweepsFullBatch()) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private boolean sweepsFullBatch() {
    try {
      return (Long) Script.SWEEP.run(client, List.of(sweep)).get(0) == BATCH;
    } catch (StoreException e) {
      // The requests report an outage. What is due stays due until the server is back.
      return false;
    }
  }

  @Override
  public void close() {
    closed = true;
    client.close();
  }
}
