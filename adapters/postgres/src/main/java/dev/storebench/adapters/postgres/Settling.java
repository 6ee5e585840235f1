package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What follows a load: vacuums, checkpoints, and the wait for the standbys. */
record Settling(Route route, Schema schema, StoreSettings settings) {
  private static final Duration POLL = Duration.ofMillis(20);

  void run() throws StoreException {
    Endpoint primary = route.primary().requests().endpoint();
    for (String vacuum : ask(primary, Sql.VACUUMS)) {
      runToItsEnd(primary, vacuum);
    }
    checkpoint(primary);
    // A user's standby may be delayed on purpose, so it is waited for only if it is read from.
    boolean awaited = settings.url() == null || settings.replication().readFrom() == ReadFrom.ANY;
    List<Endpoint> standbys = awaited ? route.standbys() : List.of();
    if (standbys.isEmpty()) {
      return;
    }
    long flushed = Long.parseLong(ask(primary, Sql.FLUSHED).get(0));
    for (Endpoint standby : standbys) {
      if (!Client.once(standby, Client.PATIENCE, connection -> replays(connection, flushed))) {
        throw StoreException.failed(
            "behind", "the standby at " + standby + " has stopped replaying the load", null);
      }
      checkpoint(standby);
    }
  }

  /** Waits for as long as the standby gets on. */
  private static boolean replays(Connection connection, long flushed) throws SQLException {
    long reached = -1;
    long movedNanos = System.nanoTime();
    while (System.nanoTime() - movedNanos < Client.PATIENCE.toNanos()) {
      long replayed = Long.parseLong(Client.column(connection, Sql.REPLAYED.template()).get(0));
      if (replayed >= flushed) {
        return true;
      }
      if (replayed > reached) {
        reached = replayed;
        movedNanos = System.nanoTime();
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return false;
  }

  /** A checkpoint writes out everybody's data, so a user's own server gets none. */
  private void checkpoint(Endpoint server) throws StoreException {
    if (settings.url() != null) {
      return;
    }
    try {
      runToItsEnd(server, schema.text(Sql.CHECKPOINT));
    } catch (StoreException e) {
      // Before version 15 it takes a superuser.
      if (!e.errorClass().equals(Errors.DENIED)) {
        throw e;
      }
    }
  }

  /** VACUUM runs in no transaction, so a setting for it would stay on a pooler's session. */
  private static void runToItsEnd(Endpoint server, String sql) throws StoreException {
    Client.once(
        server,
        Duration.ZERO,
        connection -> {
          if (!Session.isPooled(connection)) {
            Client.execute(connection, Sql.LIFT_TIMEOUT.template());
          }
          return Client.execute(connection, sql);
        });
  }

  private List<String> ask(Endpoint server, Sql sql) throws StoreException {
    return Client.once(
        server, Client.PATIENCE, connection -> Client.column(connection, schema.text(sql)));
  }
}
