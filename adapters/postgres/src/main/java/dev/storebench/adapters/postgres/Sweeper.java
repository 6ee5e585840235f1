package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.StoreException;
import java.lang.System.Logger.Level;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Deletes expired records every second, on one connection beside the requests' pool. */
final class Sweeper implements AutoCloseable {
  private static final int BATCH_ROWS = 1000;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Sweeper::daemon);
  private final Client client;
  private final String sql;
  private final Future<?> sweeps;
  private boolean failing;

  Sweeper(Endpoint endpoint, Schema schema) {
    client = new Client(endpoint, 1, Client.REACH_TIMEOUT);
    sql = schema.text(Sql.SWEEP);
    sweeps = timer.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.SECONDS);
  }

  private void sweep() {
    try {
      int deleted;
      do {
        deleted = client.call(connection -> Client.execute(connection, sql, BATCH_ROWS));
      } while (deleted == BATCH_ROWS);
      failing = false;
    } catch (StoreException e) {
      if (!failing && !sweeps.isCancelled() && !e.errorClass().equals(Errors.NO_TABLE)) {
        failing = true;
        System.getLogger(Sweeper.class.getName())
            .log(Level.WARNING, "Expired records are not being deleted: " + e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    sweeps.cancel(false);
    timer.shutdown();
    client.close();
  }

  private static Thread daemon(Runnable job) {
    Thread thread = new Thread(job, "postgres-sweeper");
    thread.setDaemon(true);
    return thread;
  }
}
