package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.ConnectionPool;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one connection that writes. SQLite admits one writer and has the others sleep and poll; here
 * they queue in order of arrival, and each is woken when its turn comes.
 */
final class Writer {
  /** For the calls that the request time-out does not bind. */
  static final Duration UNHURRIED = Duration.ofDays(1);

  private final Lock turn = new ReentrantLock(true);
  private final ConnectionPool.Opener<Session> opener;
  private @Nullable Session session;
  private boolean closed;

  Writer(Target target) throws StoreException {
    this(() -> Session.open(target));
  }

  Writer(ConnectionPool.Opener<Session> opener) throws StoreException {
    this.opener = opener;
    session = opener.open();
  }

  /** Does the work if its turn comes within the given time. */
  <T> T run(Duration patience, Session.Work<T> work) throws StoreException {
    try {
      if (!turn.tryLock(patience.toNanos(), TimeUnit.NANOSECONDS)) {
        throw StoreException.failed("busy", "the writer did not become free in time", null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.failed("interrupted", "interrupted while waiting for the writer", e);
    }
    try {
      if (closed) {
        throw StoreException.failed("closed", "the store is closed", null);
      }
      if (session == null || !session.isOpen()) {
        session = opener.open();
      }
      return work.on(session);
    } catch (SQLException e) {
      StoreException error = Errors.of(e);
      // Some errors leave a transaction open or a statement finalized. A constraint does not.
      if (!Errors.isConstraint(e)) {
        disconnect();
      }
      throw error;
    } finally {
      turn.unlock();
    }
  }

  void close() {
    turn.lock();
    try {
      closed = true;
      disconnect();
    } finally {
      turn.unlock();
    }
  }

  private void disconnect() {
    Session old = session;
    session = null;
    if (old != null) {
      old.close();
    }
  }
}
