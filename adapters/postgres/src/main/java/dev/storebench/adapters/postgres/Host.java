package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.ConnectionPool;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The connections to one of several servers, which can all be dropped at once. */
final class Host {
  private final Endpoint endpoint;
  private final Set<Connection> open = ConcurrentHashMap.newKeySet();
  private final Set<Consumer<StoreException>> opening = ConcurrentHashMap.newKeySet();
  private final Route.Clients clients;

  Host(Endpoint endpoint, Target target) {
    this.endpoint = endpoint;
    clients =
        new Route.Clients(
            client(
                target.connections(), target.timeout(), () -> new Session(target).open(endpoint)),
            client(1, Client.REACH_TIMEOUT, () -> endpoint.connect(Client.REACH_TIMEOUT)));
  }

  static void inBackground(Runnable job) {
    Thread thread = new Thread(job, "postgres-hosts");
    thread.setDaemon(true);
    thread.start();
  }

  Endpoint endpoint() {
    return endpoint;
  }

  Route.Clients clients() {
    return clients;
  }

  /** Ends every request that waits for this server. Later ones connect anew. */
  void drop() {
    StoreException replaced =
        StoreException.failed(
            Errors.CONNECT, "PostgreSQL at " + endpoint + " is down or has been replaced", null);
    opening.forEach(giveUp -> giveUp.accept(replaced));
    for (Connection connection : open) {
      try {
        connection.abort(Host::inBackground);
      } catch (SQLException e) {
        // Its request ends at the time-out.
      }
    }
  }

  private Client client(
      int connections, Duration timeout, ConnectionPool.Opener<Connection> opener) {
    return new Client(
        endpoint,
        connections,
        new ConnectionPool<>(connections, timeout, () -> connect(opener), this::hangUp));
  }

  /** On another thread, since the driver's wait for a frozen server cannot be cut short. */
  private Connection connect(ConnectionPool.Opener<Connection> opener) throws StoreException {
    CompletableFuture<Connection> attempt = new CompletableFuture<>();
    Consumer<StoreException> giveUp = attempt::completeExceptionally;
    opening.add(giveUp);
    inBackground(
        () -> {
          try {
            Connection connection = opener.open();
            open.add(connection);
            if (!attempt.complete(connection)) {
              hangUp(connection);
            }
          } catch (StoreException | RuntimeException e) {
            attempt.completeExceptionally(e);
          }
        });
    try {
      return attempt.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof StoreException cause) {
        throw cause;
      }
      throw e;
    } finally {
      opening.remove(giveUp);
    }
  }

  private void hangUp(Connection connection) {
    open.remove(connection);
    Client.hangUp(connection);
  }
}
