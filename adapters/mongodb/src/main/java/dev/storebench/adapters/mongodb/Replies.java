package dev.storebench.adapters.mongodb;

import com.mongodb.MongoWriteConcernException;
import com.mongodb.MongoWriteException;
import com.mongodb.ServerAddress;
import com.mongodb.WriteError;
import com.mongodb.bulk.WriteConcernError;
import dev.storebench.adapters.api.Rows;
import java.util.List;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Reads what the server answers to a command. */
final class Replies {
  /** The driver's exceptions want one. Messages name the URL's hosts instead. */
  private static final ServerAddress ANY_SERVER = new ServerAddress();

  private Replies() {}

  /** Throws as the driver's own calls do where a reply says ok and yet holds an error. */
  static Rows rows(Verb verb, BsonDocument reply) {
    if (reply.get("writeConcernError") instanceof BsonDocument error) {
      throw new MongoWriteConcernException(
          new WriteConcernError(code(error), "", message(error), error),
          null,
          ANY_SERVER,
          Set.of());
    }
    if (reply.get("writeErrors") instanceof BsonArray errors && !errors.isEmpty()) {
      BsonDocument error = errors.get(0).asDocument();
      throw new MongoWriteException(
          new WriteError(code(error), message(error), error), ANY_SERVER, Set.of());
    }
    return switch (verb) {
      case FIND_AND_MODIFY ->
          reply.get("value") instanceof BsonDocument found
              ? Values.rows(List.of(found))
              : Rows.NONE;
      case COUNT -> column("n", List.of(reply.getNumber("n")));
      case DISTINCT -> column("value", reply.getArray("values"));
      default -> Rows.NONE;
    };
  }

  private static Rows column(String name, List<BsonValue> values) {
    return new Rows(
        List.of(name),
        Values.rows(values.stream().map(value -> new BsonDocument(name, value)).toList()).values());
  }

  private static int code(BsonDocument error) {
    return error.getNumber("code").intValue();
  }

  private static String message(BsonDocument error) {
    return error.getString("errmsg", new BsonString("error " + code(error))).getValue();
  }
}
