package dev.storebench.adapters.sqlite;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteErrorCode;

/**
 * Ends a statement that runs too long. SQLite asks it on the statement's own thread. The driver's
 * query time-out would not do: it limits only the wait for a lock.
 */
final class Deadline extends ProgressHandler {
  /** Instructions of SQLite's virtual machine between two looks at the clock. */
  private static final int STEPS = 10_000;

  private long endNanos;
  private boolean armed;
  private boolean struck;

  void watch(Connection connection) throws SQLException {
    setHandler(connection, STEPS, this);
  }

  void arm(Duration limit) {
    endNanos = System.nanoTime() + limit.toNanos();
    armed = true;
    struck = false;
  }

  void disarm() {
    armed = false;
  }

  /**
   * The driver follows a statement with a BEGIN and a COMMIT of its own. It may pass over their
   * interruption, and leave a transaction open that nobody would commit.
   */
  void requireUnstruck() throws SQLException {
    if (struck) {
      throw new SQLException("interrupted", null, SQLiteErrorCode.SQLITE_INTERRUPT.code);
    }
  }

  @Override
  protected int progress() {
    boolean late = armed && System.nanoTime() - endNanos > 0;
    struck |= late;
    return late ? 1 : 0;
  }
}
