package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.StoreException;
import java.sql.SQLException;
import org.sqlite.SQLiteErrorCode;

/** Sorts SQLite's result codes into failed and unknown. */
final class Errors {
  private Errors() {}

  static boolean isConstraint(SQLException e) {
    return (e.getErrorCode() & 0xff) == SQLiteErrorCode.SQLITE_CONSTRAINT.code;
  }

  static StoreException of(SQLException e) {
    String message = String.valueOf(e.getMessage());
    return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)) {
      case SQLITE_BUSY, SQLITE_LOCKED -> StoreException.failed("busy", message, e);
      case SQLITE_CONSTRAINT ->
          StoreException.failed(
              message.contains("UNIQUE constraint") ? "duplicate-key" : "constraint", message, e);
      case SQLITE_FULL -> StoreException.failed("disk-full", message, e);
      case SQLITE_READONLY -> StoreException.failed("read-only", message, e);
      case SQLITE_CORRUPT, SQLITE_NOTADB -> StoreException.failed("corrupt", message, e);
      case SQLITE_ERROR, SQLITE_MISMATCH, SQLITE_TOOBIG, SQLITE_CANTOPEN ->
          StoreException.failed("refused", message, e);
      // The deadline may strike just after a statement has committed.
      case SQLITE_INTERRUPT ->
          StoreException.unknown("timeout", "SQLite did not end the statement in time", e);
      // After a failed sync the commit may be in the log, where recovery finds it.
      case SQLITE_IOERR -> StoreException.unknown("io", message, e);
      default -> StoreException.unknown("other", message, e);
    };
  }
}
