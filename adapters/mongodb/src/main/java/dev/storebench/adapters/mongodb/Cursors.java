package dev.storebench.adapters.mongodb;

import com.mongodb.client.AggregateIterable;
import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.MongoIterable;
import com.mongodb.client.model.Collation;
import com.mongodb.client.model.CollationAlternate;
import com.mongodb.client.model.CollationCaseFirst;
import com.mongodb.client.model.CollationMaxVariable;
import com.mongodb.client.model.CollationStrength;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * Turns a find or aggregate command into the driver's own call. Only that can follow a cursor under
 * a time-out: a getMore sent as a command gets a maxTimeMS, which the server refuses, and may go to
 * another member.
 */
final class Cursors {
  /** By default the first batch holds 101 documents, and the rest cost a round trip. */
  private static final int ALL_AT_ONCE = Integer.MAX_VALUE - 1;

  private static final Map<String, BiConsumer<FindIterable<BsonDocument>, BsonValue>> FIND =
      Map.ofEntries(
          Map.entry("filter", (find, value) -> find.filter(value.asDocument())),
          Map.entry("projection", (find, value) -> find.projection(value.asDocument())),
          Map.entry("sort", (find, value) -> find.sort(value.asDocument())),
          Map.entry("skip", (find, value) -> find.skip(count(value))),
          Map.entry("limit", (find, value) -> find.limit(count(value))),
          Map.entry("batchSize", (find, value) -> find.batchSize(count(value))),
          Map.entry("min", (find, value) -> find.min(value.asDocument())),
          Map.entry("max", (find, value) -> find.max(value.asDocument())),
          Map.entry("returnKey", (find, value) -> find.returnKey(flag(value))),
          Map.entry("allowDiskUse", (find, value) -> find.allowDiskUse(flag(value))),
          Map.entry("let", (find, value) -> find.let(value.asDocument())),
          Map.entry("collation", (find, value) -> find.collation(collation(value))),
          Map.entry("comment", (find, value) -> find.comment(value)),
          Map.entry("hint", (find, value) -> hint(value, find::hintString, find::hint)));

  private static final Map<String, BiConsumer<AggregateIterable<BsonDocument>, BsonValue>>
      AGGREGATE =
          Map.of(
              "pipeline", (call, value) -> {},
              "cursor",
                  (call, value) ->
                      call.batchSize(
                          count(value.asDocument().get("batchSize", new BsonInt32(ALL_AT_ONCE)))),
              "allowDiskUse", (call, value) -> call.allowDiskUse(flag(value)),
              "bypassDocumentValidation",
                  (call, value) -> call.bypassDocumentValidation(flag(value)),
              "let", (call, value) -> call.let(value.asDocument()),
              "collation", (call, value) -> call.collation(collation(value)),
              "comment", (call, value) -> call.comment(value),
              "hint", (call, value) -> hint(value, call::hintString, call::hint));

  private Cursors() {}

  /** The server judges the fields of other commands. */
  static void checkField(Verb verb, String key) {
    Set<String> known = verb == Verb.FIND ? FIND.keySet() : AGGREGATE.keySet();
    if (serves(verb) && !key.equals(verb.key) && !known.contains(key)) {
      throw new IllegalArgumentException(
          verb.key
              + " takes no \""
              + key
              + "\" here, but "
              + String.join(", ", new TreeSet<>(known)));
    }
  }

  static boolean serves(Verb verb) {
    return verb == Verb.FIND || verb == Verb.AGGREGATE;
  }

  /** Sends nothing until the result is read. */
  static MongoIterable<BsonDocument> open(
      Verb verb, BsonDocument command, MongoDatabase database, @Nullable ClientSession session) {
    MongoCollection<BsonDocument> collection =
        database.getCollection(command.getString(verb.key).getValue(), BsonDocument.class);
    if (verb == Verb.FIND) {
      FindIterable<BsonDocument> find =
          session == null ? collection.find() : collection.find(session);
      return with(FIND, command, find.batchSize(ALL_AT_ONCE));
    }
    List<BsonDocument> stages =
        command.getArray("pipeline").stream().map(BsonValue::asDocument).toList();
    return with(
        AGGREGATE,
        command,
        session == null ? collection.aggregate(stages) : collection.aggregate(session, stages));
  }

  private static <T> T with(
      Map<String, BiConsumer<T, BsonValue>> options, BsonDocument command, T call) {
    command.forEach(
        (key, value) -> {
          BiConsumer<T, BsonValue> option = options.get(key);
          try {
            if (option != null) {
              option.accept(call, value);
            }
          } catch (BSONException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                "cannot take this " + key + ": " + e.getMessage(), e);
          }
        });
    return call;
  }

  private static int count(BsonValue value) {
    return Conversion.INT.apply(value).asInt32().getValue();
  }

  private static boolean flag(BsonValue value) {
    return value.asBoolean().getValue();
  }

  private static void hint(
      BsonValue value, Consumer<String> byName, Consumer<BsonDocument> byKeys) {
    if (value instanceof BsonString name) {
      byName.accept(name.getValue());
    } else {
      byKeys.accept(value.asDocument());
    }
  }

  private static Collation collation(BsonValue given) {
    Collation.Builder builder = Collation.builder();
    given
        .asDocument()
        .forEach(
            (key, value) -> {
              switch (key) {
                case "locale" -> builder.locale(value.asString().getValue());
                case "strength" ->
                    builder.collationStrength(CollationStrength.fromInt(count(value)));
                case "caseLevel" -> builder.caseLevel(flag(value));
                case "numericOrdering" -> builder.numericOrdering(flag(value));
                case "normalization" -> builder.normalization(flag(value));
                case "backwards" -> builder.backwards(flag(value));
                case "caseFirst" ->
                    builder.collationCaseFirst(
                        CollationCaseFirst.fromString(value.asString().getValue()));
                case "alternate" ->
                    builder.collationAlternate(
                        CollationAlternate.fromString(value.asString().getValue()));
                case "maxVariable" ->
                    builder.collationMaxVariable(
                        CollationMaxVariable.fromString(value.asString().getValue()));
                default -> throw new IllegalArgumentException("\"" + key + "\" is not known");
              }
            });
    return builder.build();
  }
}
