package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.StoreException;
import java.io.EOFException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Sorts the driver's errors by their SQLSTATE. Every message is one line. */
final class Errors {
  static final String READ_ONLY = "read-only";
  static final String DUPLICATE = "duplicate";
  static final String DEADLOCK = "deadlock";
  static final String DENIED = "denied";
  static final String CONNECT = "connect";
  static final String TIMEOUT = "timeout";
  private static final String NOT_READY = "not-ready";

  private Errors() {}

  /** No statement was sent, so the request failed. */
  static StoreException connecting(Endpoint endpoint, SQLException error) {
    String state = Objects.toString(error.getSQLState(), "");
    Throwable cause = error.getCause();
    String errorClass =
        switch (state) {
          case "28000", "28P01" -> "auth";
          case "3D000" -> "no-database";
          case "53300" -> "too-many-clients";
          case "57P03" -> NOT_READY;
          default -> {
            // The driver reports a wrong host name as a connection failure with no cause.
            boolean wrongName = state.equals("08006") && cause == null;
            yield wrongName || cause instanceof SSLException ? "tls" : CONNECT;
          }
        };
    String reason = reason(error);
    if (cause instanceof UnknownHostException) {
      reason = "the host name is unknown";
    } else if (cause instanceof SSLException) {
      reason = "the TLS handshake failed or the certificate is not trusted: " + line(cause);
    } else if (cause != null && state.equals("08001")) {
      reason = line(cause);
    }
    return StoreException.failed(
        errorClass, "cannot connect to PostgreSQL at " + endpoint + ": " + reason, error);
  }

  /**
   * Each statement is a transaction, which an error from the server rolls back. An error that ends
   * the session or the server may come after the commit.
   *
   * @param open whether the connection outlived the error
   */
  static StoreException answering(Endpoint endpoint, SQLException thrown, boolean open) {
    SQLException error =
        thrown instanceof BatchUpdateException && thrown.getNextException() != null
            ? thrown.getNextException()
            : thrown;
    String server = "PostgreSQL at " + endpoint;
    if (error.getCause() instanceof SocketTimeoutException) {
      return StoreException.unknown(TIMEOUT, server + " did not answer in time", error);
    }
    String state = Objects.toString(error.getSQLState(), "");
    if (!open || fromServer(error) == null || state.matches("(08|57P|58|XX).*|40003")) {
      return StoreException.unknown(
          state.startsWith("57P") ? "shutdown" : "connection",
          "the connection to " + server + " broke: " + reason(error),
          error);
    }
    String errorClass =
        switch (state) {
          case "25006" -> READ_ONLY;
          case "23505" -> DUPLICATE;
          case "42501" -> DENIED;
          case "42P01" -> "no-table";
          case "40001", "55P03" -> "conflict";
          case "40P01" -> DEADLOCK;
          case "53100" -> "disk-full";
          case "53200" -> "out-of-memory";
          case "57014" -> "cancelled";
          default -> "refused";
        };
    return StoreException.failed(errorClass, server + " refused: " + reason(error), error);
  }

  /** For after a query. A write that a standby has yet to apply would be counted as lost. */
  static void refuseStandby(Endpoint endpoint, Connection connection)
      throws SQLException, StoreException {
    if ("on".equals(connection.unwrap(PGConnection.class).getParameterStatus("in_hot_standby"))) {
      throw StoreException.failed(
          READ_ONLY, "PostgreSQL at " + endpoint + " is a standby, which may lag", null);
    }
  }

  /** A commit whose wait for standbys was cancelled succeeds, with no more than a warning. */
  static void requireReplicated(Endpoint endpoint, @Nullable SQLWarning first)
      throws StoreException {
    for (SQLWarning warning = first; warning != null; warning = warning.getNextWarning()) {
      if (line(warning).contains("wait for synchronous replication")) {
        throw StoreException.unknown(
            "unreplicated",
            "PostgreSQL at " + endpoint + " committed, but no standby confirmed it",
            warning);
      }
    }
  }

  /**
   * Whether connecting showed that the server is not running, as silence does not. The proxy of a
   * mapped port accepts the connection, and then closes or resets it.
   */
  static boolean isDown(StoreException error) {
    Throwable driver = error.getCause();
    Throwable why = driver == null ? null : driver.getCause();
    boolean hungUp =
        why instanceof EOFException || (why != null && why.getClass() == SocketException.class);
    return error.errorClass().equals(NOT_READY)
        || why instanceof ConnectException
        || (hungUp && !error.mayHaveTakenEffect());
  }

  /** Whether the server is there, and will not have this client. */
  static boolean rejects(StoreException error) {
    // 08004 is the driver's own, when the server asks for a password and there is none.
    return Set.of("auth", "tls", "no-database", "too-many-clients").contains(error.errorClass())
        || (error.getCause() instanceof SQLException driver
            && "08004".equals(driver.getSQLState()));
  }

  private static String reason(SQLException error) {
    ServerErrorMessage message = fromServer(error);
    return message == null ? line(error) : firstLine(message.getMessage());
  }

  private static @Nullable ServerErrorMessage fromServer(SQLException error) {
    return error instanceof PSQLException own ? own.getServerErrorMessage() : null;
  }

  private static String line(Throwable error) {
    return firstLine(Objects.toString(error.getMessage(), error.getClass().getSimpleName()));
  }

  private static String firstLine(@Nullable String text) {
    return Objects.toString(text, "").lines().findFirst().orElse("");
  }
}
