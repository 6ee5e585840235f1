package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** Sorts what Jedis throws into failed and unknown. Each message names host and port. */
final class Errors {
  /** After these a new connection may fare better, as when the address has a new primary. */
  private static final Set<String> REPLACE_CONNECTION =
      Set.of("read-only", "no-primary", "auth", "too-many-clients");

  static final String HASH_TAGS = "; give the keys the same {hash tag}";

  private Errors() {}

  /** A statement that storebench itself refuses. */
  static StoreException unsent(String message) {
    return StoreException.failed("refused", message, null);
  }

  /** Whether a script may have given this error itself, after it wrote. */
  static boolean mayEndAScript(StoreException e) {
    return (e.errorClass().equals("refused") || e.errorClass().equals("denied"))
        && e.getCause() instanceof JedisDataException;
  }

  /** While connecting, when no request has left the client. */
  static StoreException connecting(Endpoint endpoint, JedisException e) {
    Throwable root = e;
    boolean tls = false;
    boolean certificate = false;
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      if (cause instanceof JedisDataException refusal) {
        return refused(endpoint, refusal);
      }
      tls |= cause instanceof SSLException;
      certificate |= cause instanceof CertificateException;
      root = cause;
    }
    // Jedis keeps the reason for each address that it tried as a suppressed exception.
    Throwable reason = root.getSuppressed().length > 0 ? root.getSuppressed()[0] : root;
    String why = reason instanceof UnknownHostException ? "unknown host" : reason.getMessage();
    if (certificate) {
      why =
          "its certificate is not trusted for this host ("
              + why
              + "); check the URL's host and \"ca\" under \"tls\"";
    }
    return StoreException.failed(
        tls ? "tls" : "connect",
        "cannot connect to Redis at " + endpoint + (tls ? ": TLS failed: " : ": ") + why,
        e);
  }

  /** After sending, with no answer. */
  static StoreException unanswered(Endpoint endpoint, JedisException e) {
    return e.getCause() instanceof SocketTimeoutException
        ? late(endpoint, e)
        : StoreException.unknown(
            "connection", "lost the connection to Redis at " + endpoint + ": " + e.getMessage(), e);
  }

  static StoreException late(Endpoint endpoint, @Nullable JedisException e) {
    return StoreException.unknown("timeout", "Redis at " + endpoint + " did not answer in time", e);
  }

  /** The primary has the write, and may yet pass it on or lose it. */
  static StoreException unconfirmed(Endpoint endpoint, @Nullable Object reply, int replicas) {
    if (reply instanceof JedisDataException refusal) {
      return partly(refused(endpoint, refusal));
    }
    return StoreException.unknown(
        "too-few-copies",
        "Redis at %s took the write, but only %s of the %d replicas needed confirmed it in time"
            .formatted(endpoint, reply, replicas),
        null);
  }

  /** The same error for a request of which other commands ran. */
  static StoreException partly(StoreException e) {
    return StoreException.unknown(e.errorClass(), e.getMessage(), e);
  }

  /** An error reply: Redis did not run that command, unless it is a script that broke off. */
  static StoreException refused(Endpoint endpoint, JedisDataException e) {
    String reply = String.valueOf(e.getMessage());
    String server = "Redis at " + endpoint;
    // Neither the reply nor the cause is kept: a server that lacks AUTH quotes its arguments.
    if (reply.matches("(?s)(WRONGPASS|ERR invalid password).*")) {
      return StoreException.failed(
          "auth", server + " refused the login: wrong password or user", null);
    }
    if (reply.startsWith("NOAUTH")) {
      return StoreException.failed("auth", server + " needs a password", null);
    }
    if (reply.matches("(?is)ERR (unknown command .)?(AUTH|HELLO).*")) {
      return StoreException.failed("auth", server + " takes no password, or not this way", null);
    }
    if (reply.startsWith("ERR DB index")) {
      return StoreException.failed("refused", server + " has no database of the URL's number", e);
    }
    String errorClass =
        switch (reply.split(" ", 2)[0]) {
          case "LOADING" -> "loading";
          case "OOM" -> "out-of-memory";
          case "READONLY" -> "read-only";
          case "MASTERDOWN" -> "no-primary";
          case "NOREPLICAS" -> "no-replicas";
          case "MISCONF" -> "cannot-persist";
          case "BUSY" -> "busy";
          case "NOPERM" -> "denied";
          case "NOSCRIPT" -> "no-script";
          case "MOVED", "ASK" -> "cluster";
          case "CLUSTERDOWN", "TRYAGAIN" -> "cluster-down";
          default -> reply.startsWith("ERR max number") ? "too-many-clients" : "refused";
        };
    String advice =
        switch (errorClass) {
          case "out-of-memory" -> " Give it more memory, or use fewer records.";
          case "denied" ->
              ". The account needs +@read +@write on ~storebench_*, +@scripting +time for a ttl, +wait for \"acknowledge\", +command|info +@transaction for statements, and +cluster|info +cluster|slots +@connection in a Redis Cluster.";
          case "cluster" -> ". It is a node of a Redis Cluster; write redis-cluster:// in the URL.";
          default -> reply.startsWith("CROSSSLOT") ? HASH_TAGS : "";
        };
    String message = server + " answered: " + reply + advice;
    // The other classes stop a script at its first write.
    return errorClass.equals("refused") && reply.contains("user_script")
        ? StoreException.unknown(errorClass, message, e)
        : StoreException.failed(errorClass, message, e);
  }

  static boolean replacesConnection(StoreException error) {
    return REPLACE_CONNECTION.contains(error.errorClass());
  }
}
