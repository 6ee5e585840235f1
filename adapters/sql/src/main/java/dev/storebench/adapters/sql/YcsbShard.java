package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Usage;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/** The database behind one of the URLs in {@code db.url}. It sorts the driver's errors. */
public interface YcsbShard {
  /** Binds and runs a statement, and returns the rows that it changed or found. */
  interface Work {
    int on(PreparedStatement statement) throws SQLException;
  }

  /** Runs a query within the request time-out. */
  int query(String sql, Work work) throws StoreException;

  /** Runs a write within the request time-out, and commits it. */
  int write(String sql, Work work) throws StoreException;

  /** Runs and commits a batch or a change of tables, which the request time-out does not bind. */
  int bulk(String sql, Work work) throws StoreException;

  /** Opens the connections for requests. */
  void connect() throws StoreException;

  Profile describe() throws StoreException;

  List<Usage> usage() throws StoreException;

  void close();
}
