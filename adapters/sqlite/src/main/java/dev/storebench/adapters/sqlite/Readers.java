package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.ConnectionPool;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.sql.SQLException;

/** The connections that only read. */
final class Readers {
  private final ConnectionPool<Session> pool;

  Readers(Target target) {
    this(target, () -> Session.open(target));
  }

  Readers(Target target, ConnectionPool.Opener<Session> opener) {
    pool = new ConnectionPool<>(target.connections(), target.timeout(), opener, Session::close);
  }

  <T> T run(Session.Work<T> work) throws StoreException {
    Session session = pool.take();
    boolean sound = false;
    try {
      T result = work.on(session);
      sound = true;
      return result;
    } catch (StoreException e) {
      // A transaction that was given up has been rolled back.
      sound = true;
      throw e;
    } catch (SQLException e) {
      throw Errors.of(e);
    } finally {
      if (sound && session.isOpen()) {
        pool.release(session);
      } else {
        pool.discard(session);
      }
    }
  }

  void connectAll() throws StoreException {
    pool.fill();
  }

  void close() {
    pool.close();
  }
}
