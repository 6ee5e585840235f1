package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/** Readies each connection of the requests' pool for the user's statements. */
record Session(Target target) {
  Connection open(Endpoint endpoint) throws StoreException {
    Connection connection = endpoint.connect(target.timeout());
    try {
      if (target.layout().statements() != Scope.NONE) {
        ready(connection, endpoint);
      }
      return connection;
    } catch (SQLException e) {
      Client.hangUp(connection);
      throw Errors.connecting(endpoint, e);
    } catch (StoreException e) {
      Client.hangUp(connection);
      throw e;
    }
  }

  /** A pooler gives its clients a process id of its own making. */
  static boolean isPooled(Connection connection) throws SQLException {
    String pid = Integer.toString(connection.unwrap(PGConnection.class).getBackendPID());
    return !Client.column(connection, Sql.BACKEND.template()).contains(pid);
  }

  private void ready(Connection connection, Endpoint endpoint) throws SQLException, StoreException {
    Scope scope = target.layout().statements();
    // A pooler would hand these settings to other clients, and our statements to other sessions.
    if (isPooled(connection)) {
      if (scope == Scope.EXISTING) {
        return;
      }
      throw StoreException.failed(
          Errors.CONNECT,
          "a pooler or proxy answers for PostgreSQL at "
              + endpoint
              + ", and statements need sessions of their own; give the server's direct address",
          null);
    }
    if (scope == Scope.OWN) {
      Client.execute(
          connection, Sql.ENTER_SCHEMA.template().replace("{namespace}", target.namespace()));
      Client.execute(connection, Sql.USE_UTC.template());
    } else if (scope == Scope.EXISTING_READ_ONLY) {
      Client.execute(connection, Sql.FORBID_WRITES.template());
    }
    try {
      Client.execute(connection, Sql.END_ABANDONED.template());
    } catch (SQLException e) {
      // Servers on Windows, and those before version 14, cannot.
      if (connection.isClosed()) {
        throw e;
      }
    }
  }
}
