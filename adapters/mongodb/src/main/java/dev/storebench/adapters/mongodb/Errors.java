package dev.storebench.adapters.mongodb;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoSocketReadException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.MongoWriteConcernException;
import com.mongodb.MongoWriteException;
import com.mongodb.connection.ClusterDescription;
import com.mongodb.connection.ServerDescription;
import dev.storebench.adapters.api.StoreException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.bson.BsonMaximumSizeExceededException;
import org.jspecify.annotations.Nullable;

/** Sorts what the driver throws into failed and unknown. Each message names host and port. */
final class Errors {
  private final String server;

  Errors(String hosts) {
    server = "MongoDB at " + hosts;
  }

  /** The call got no connection, so nothing left the client. */
  StoreException unsent(RuntimeException e, ClusterDescription cluster) {
    if (e instanceof MongoSecurityException login) {
      String source = login.getCredential() == null ? "" : login.getCredential().getSource();
      String why =
          login.getCause() instanceof MongoCommandException
              ? "wrong password or user, or the user is not in the database \""
                  + source
                  + "\" (authSource)"
              : reason(e);
      return StoreException.failed("auth", server + " refused the login: " + why, e);
    }
    if (!(e instanceof MongoTimeoutException)) {
      return unreachable(e, e);
    }
    List<ServerDescription> nodes = cluster.getServerDescriptions();
    if (cluster.hasWritableServer()) {
      return StoreException.failed(
          "pool-timeout", "no connection to " + server + " was ready in time", e);
    }
    if (nodes.stream().anyMatch(ServerDescription::isOk)) {
      return StoreException.failed("no-primary", server + " has no primary", e);
    }
    // Why a server is out of reach is known only to the driver's monitors.
    return Stream.concat(
            Stream.<Throwable>ofNullable(cluster.getSrvResolutionException()),
            nodes.stream().map(ServerDescription::getException).filter(Objects::nonNull))
        .findFirst()
        .map(cause -> unreachable(cause, e))
        .orElseGet(
            () ->
                StoreException.failed(
                    "connect",
                    "cannot connect to "
                        + server
                        + (nodes.isEmpty()
                            ? ": found no server that fits the URL; check its replicaSet"
                            : ": no answer in time"),
                    e));
  }

  private StoreException unreachable(Throwable why, RuntimeException e) {
    boolean tls = causes(why).anyMatch(SSLException.class::isInstance);
    String message = "cannot connect to " + server + (tls ? ": TLS failed: " : ": ") + reason(why);
    if (why instanceof MongoSocketReadException && why.getCause() == null) {
      message += ". It closed the connection, as a server that needs TLS does";
    }
    return StoreException.failed(tls ? "tls" : "connect", message, e);
  }

  /**
   * The call had a connection.
   *
   * @param again whether it had several attempts or steps, so that a refusal says nothing of the
   *     earlier ones
   */
  StoreException sent(RuntimeException e, boolean again) {
    String refusal = refusal(e);
    if (refusal != null) {
      String message = server + " refused: " + reason(e);
      // An unordered bulk write goes on after a refused document.
      return again || e instanceof MongoBulkWriteException
          ? StoreException.unknown(refusal, message, e)
          : StoreException.failed(refusal, message, e);
    }
    if (e instanceof MongoTimeoutException || code(e) == 50) {
      return StoreException.unknown("timeout", server + " did not answer in time", e);
    }
    if (e instanceof MongoWriteConcernException) {
      return StoreException.unknown(
          "write-concern", server + " did not meet the write concern: " + reason(e), e);
    }
    if (e instanceof MongoSocketException) {
      return StoreException.unknown(
          "connection", "lost the connection to " + server + ": " + reason(e), e);
    }
    String errorClass =
        switch (code(e)) {
          case 91, 189, 10107, 11600, 11601, 11602 -> "interrupted";
          default -> "server-error";
        };
    return StoreException.unknown(errorClass, server + " answered: " + reason(e), e);
  }

  /** The class of an error that the server gives in place of running a command, or null. */
  private static @Nullable String refusal(RuntimeException e) {
    if (e instanceof BsonMaximumSizeExceededException) {
      return "too-large";
    }
    // The driver also makes a command's exception of a writeConcernError, which has no "ok".
    if (e instanceof MongoWriteConcernException
        || (e instanceof MongoCommandException command
            && (!command.getResponse().containsKey("ok")
                || command.getResponse().containsKey("writeConcernError")))) {
      return null;
    }
    if (e instanceof MongoException labelled
        && labelled.hasErrorLabel(MongoException.SYSTEM_OVERLOADED_ERROR_LABEL)
        && labelled.hasErrorLabel(MongoException.RETRYABLE_ERROR_LABEL)) {
      return "overloaded";
    }
    return switch (code(e)) {
      case 13, 8000 -> "denied"; // Unauthorized, AtlasError
      case 10107, 13435, 13436 -> "no-primary"; // NotWritablePrimary and its like for reads
      case 11000 -> "duplicate-key";
      case 112 -> "conflict"; // WriteConflict
      case 251 -> "aborted"; // NoSuchTransaction
      // PathNotViable, ConflictingUpdateOperators, ImmutableField, InvalidPipelineOperator,
      // OperationNotSupportedInTransaction, and a field of a command that is missing or unknown
      case 28, 40, 66, 168, 263, 40414, 40415 -> "refused";
      case 10334, 17419 -> "too-large";
      // BadValue, FailedToParse, TypeMismatch, IllegalOperation, CommandNotFound, InvalidOptions,
      // InvalidNamespace, CommandNotSupported, DocumentValidationFailure, NotAReplicaSet
      case 2, 9, 14, 20, 59, 72, 73, 115, 121, 123 -> "refused";
      default -> null;
    };
  }

  private static int code(RuntimeException e) {
    if (e instanceof MongoBulkWriteException bulk && !bulk.getWriteErrors().isEmpty()) {
      return bulk.getWriteErrors().get(0).getCode();
    }
    return e instanceof MongoException coded ? coded.getCode() : 0;
  }

  /** The innermost cause in one line, without the command that a refusal quotes. */
  static String reason(Throwable e) {
    Throwable root = causes(e).reduce(e, (outer, inner) -> inner);
    String text = root.getMessage();
    if (root instanceof MongoCommandException command) {
      text = command.getErrorMessage();
    } else if (root instanceof MongoWriteException write) {
      text = write.getError().getMessage();
    } else if (root instanceof MongoWriteConcernException concern) {
      text = concern.getWriteConcernError().getMessage();
    } else if (root instanceof MongoBulkWriteException bulk && !bulk.getWriteErrors().isEmpty()) {
      text = bulk.getWriteErrors().get(0).getMessage();
    } else if (root instanceof UnknownHostException) {
      text = "unknown host";
    }
    return Objects.toString(text, root.getClass().getSimpleName())
        .replaceFirst("(?s)(execute command )\\{ (\\w+).*", "$1$2")
        .replaceAll("\\s+", " ");
  }

  private static Stream<Throwable> causes(Throwable e) {
    return Stream.iterate(e, Objects::nonNull, Throwable::getCause);
  }
}
