package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.StoreException;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A transaction on a connection that is otherwise in autocommit. Closing it undoes whatever was not
 * committed, and leaves the connection either in autocommit or closed.
 */
public final class Transaction implements AutoCloseable {
  private final Connection connection;
  private boolean committed;

  public Transaction(Connection connection) throws SQLException {
    this.connection = connection;
    connection.setAutoCommit(false);
  }

  /** An error before the commit: whatever became of that statement, none of it will last. */
  public static StoreException undone(StoreException error) {
    return StoreException.failed(error.errorClass(), error.getMessage(), error.getCause());
  }

  public void commit() throws SQLException {
    connection.commit();
    committed = true;
  }

  @Override
  public void close() throws SQLException {
    try {
      if (!committed) {
        connection.rollback();
      }
      connection.setAutoCommit(true);
    } catch (SQLException e) {
      connection.close();
    }
  }
}
