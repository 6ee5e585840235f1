package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.ConnectionPool;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Does work on pooled connections in autocommit, once each, and replaces those that go bad. */
final class Client implements AutoCloseable {
  /** For a connection that no request waits for. */
  static final Duration REACH_TIMEOUT = Duration.ofSeconds(5);

  /** For a batch or a change of tables. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  interface Work<T> {
    T on(Connection connection) throws SQLException, StoreException;
  }

  private final Endpoint endpoint;
  private final int connections;
  private final ConnectionPool<Connection> pool;
  private final AtomicInteger calls = new AtomicInteger();

  Client(Endpoint endpoint, int connections, Duration timeout) {
    this(
        endpoint,
        connections,
        new ConnectionPool<>(
            connections, timeout, () -> endpoint.connect(timeout), Client::hangUp));
  }

  /** The pool for a target's requests. */
  Client(Endpoint endpoint, Target target) {
    this(
        endpoint,
        target.connections(),
        new ConnectionPool<>(
            target.connections(),
            target.timeout(),
            () -> new Session(target).open(endpoint),
            Client::hangUp));
  }

  Client(Endpoint endpoint, int connections, ConnectionPool<Connection> pool) {
    this.endpoint = endpoint;
    this.connections = connections;
    this.pool = pool;
  }

  /** Does work on a connection of its own, outside the requests' pool and time-out. */
  static <T> T once(Endpoint endpoint, Duration limit, Work<T> work) throws StoreException {
    try (Client client = new Client(endpoint, 1, REACH_TIMEOUT)) {
      return client.within(limit, work);
    }
  }

  void connectAll() throws StoreException {
    pool.fill();
  }

  Endpoint endpoint() {
    return endpoint;
  }

  /** Whether a call would have to wait for a connection. */
  boolean full() {
    return calls.get() >= connections;
  }

  <T> T call(Work<T> work) throws StoreException {
    calls.incrementAndGet();
    try {
      Connection connection = pool.take();
      // It was dropped while it was idle.
      if (!isOpen(connection)) {
        pool.discard(connection);
        connection = pool.take();
      }
      return use(connection, work);
    } finally {
      calls.decrementAndGet();
    }
  }

  private <T> T use(Connection connection, Work<T> work) throws StoreException {
    boolean reusable = false;
    try {
      T result = work.on(connection);
      reusable = true;
      return result;
    } catch (SQLException e) {
      StoreException error = Errors.answering(endpoint, e, isOpen(connection));

      reusable = survives(error);
      throw error;
    } catch (StoreException e) {
      reusable = survives(e) && isOpen(connection);
      throw e;
    } finally {
      if (reusable) {
        pool.release(connection);
      } else {
        pool.discard(connection);
      }
    }
  }

  /** A new connection may reach the new primary, by another host or a name that has moved. */
  private static boolean survives(StoreException error) {
    return !error.mayHaveTakenEffect() && !error.errorClass().equals(Errors.READ_ONLY);
  }

  /** Waits for each answer up to the limit, or for ever if that is zero. */
  <T> T within(Duration limit, Work<T> work) throws StoreException {
    return call(
        connection -> {
          int usualMillis = connection.getNetworkTimeout();
          connection.setNetworkTimeout(Runnable::run, (int) limit.toMillis());
          try {
            return work.on(connection);
          } finally {
            if (!connection.isClosed()) {
              connection.setNetworkTimeout(Runnable::run, usualMillis);
            }
          }
        });
  }

  /** Runs a statement, and returns the number of rows that it changed. */
  static int execute(Connection connection, String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return statement.executeUpdate();
    }
  }

  /** The first column of a query's rows. */
  static List<String> column(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet rows = statement.executeQuery()) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  static boolean isOpen(Connection connection) {
    try {
      return !connection.isClosed();
    } catch (SQLException e) {
      return false;
    }
  }

  /** Closing a TLS socket can wait for the server, for as long as a read would. */
  static void hangUp(Connection connection) {
    try (connection) {
      connection.setNetworkTimeout(Runnable::run, 1);
    } catch (SQLException e) {
      // It was broken, and the driver has closed its socket.
    }
  }
}
