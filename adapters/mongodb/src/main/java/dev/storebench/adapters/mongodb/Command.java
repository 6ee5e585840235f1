package dev.storebench.adapters.mongodb;

import com.mongodb.ReadConcern;
import com.mongodb.ReadConcernLevel;
import com.mongodb.ReadPreference;
import dev.storebench.adapters.api.StatementException;
import dev.storebench.adapters.mongodb.Template.Constant;
import dev.storebench.adapters.mongodb.Template.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonNumber;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/**
 * A statement, ready to be filled with values.
 *
 * @param template without the statement's own concerns and read preference
 * @param collections all that it names, without the namespace's prefix
 */
record Command(
    Verb verb,
    Members template,
    boolean writes,
    Set<String> collections,
    @Nullable BsonDocument writeConcern,
    @Nullable ReadConcern readConcern,
    @Nullable ReadPreference readPreference) {
  private static final Set<String> DRIVERS_FIELDS =
      Set.of("lsid", "txnNumber", "autocommit", "startTransaction");

  /** Refuses a document with a {@link StatementException} on its first line. */
  static Command of(Parser.Source source) {
    try {
      return of(source.document());
    } catch (IllegalArgumentException e) {
      throw new StatementException(source.line(), String.valueOf(e.getMessage()));
    }
  }

  private static Command of(Members document) {
    Verb verb = Verb.of(document.firstKey());
    Map<String, Template> fields = new LinkedHashMap<>(document.members());
    Optional<BsonDocument> writeConcern =
        Optional.ofNullable(fields.remove("writeConcern")).map(Command::writeConcern);
    Optional<ReadConcern> readConcern =
        word(fields, "readConcern", "level")
            .map(ReadConcernLevel::fromString)
            .map(ReadConcern::new);
    Optional<ReadPreference> readPreference =
        word(fields, "$readPreference", "mode").map(ReadPreference::valueOf);
    fields.keySet().forEach(key -> checkField(verb, key));
    if (verb == Verb.AGGREGATE) {
      if (!fields.containsKey("pipeline")) {
        throw new IllegalArgumentException("aggregate needs a pipeline: [...]");
      }
      fields.putIfAbsent("cursor", new Members(Map.of()));
    }
    Places places = new Places();
    Members template = places.mark(new Members(fields));
    boolean writes = verb.effect != Verb.Effect.READS || places.pipelineWrites();
    if (writes ? readConcern.isPresent() || readPreference.isPresent() : writeConcern.isPresent()) {
      throw new IllegalArgumentException(
          writes
              ? "a command that writes takes no readConcern or $readPreference; leave it out"
              : "a command that only reads takes no writeConcern; leave it out");
    }
    return new Command(
        verb,
        template,
        writes,
        places.collections(),
        writeConcern.orElse(null),
        readConcern.orElse(null),
        readPreference.orElse(null));
  }

  private static void checkField(Verb verb, String key) {
    if (key.equals("maxTimeMS")) {
      throw new IllegalArgumentException("the suite's timeout sets maxTimeMS; leave it out");
    }
    if (key.startsWith("$") || DRIVERS_FIELDS.contains(key)) {
      throw new IllegalArgumentException("the driver sets " + key + "; leave it out");
    }
    Cursors.checkField(verb, key);
  }

  private static BsonDocument writeConcern(Template given) {
    if (!(given instanceof Members concern)
        || !concern.members().values().stream().allMatch(Constant.class::isInstance)) {
      throw new IllegalArgumentException("writeConcern takes constants, as in {w: 1, j: true}");
    }
    BsonDocument document = concern.fill(List.of(), "");
    if (document.get("w") instanceof BsonNumber w && w.longValue() == 0) {
      throw new IllegalArgumentException(
          "with w: 0 no write is acknowledged, so none can be timed; write w: 1, j: false");
    }
    return document;
  }

  /** Takes out a field of the form {@code field: {key: "word"}}. */
  private static Optional<String> word(Map<String, Template> fields, String field, String key) {
    Template given = fields.remove(field);
    if (given == null) {
      return Optional.empty();
    }
    if (given instanceof Members document
        && document.members().size() == 1
        && document.members().get(key) instanceof Constant constant
        && constant.value() instanceof BsonString word) {
      return Optional.of(word.getValue());
    }
    throw new IllegalArgumentException("write " + field + ": {" + key + ": \"...\"} and no more");
  }

  boolean hasOwnConcerns() {
    return writeConcern != null || readConcern != null || readPreference != null;
  }

  /**
   * Whether the server, given this filled command, can refuse it after it has changed something.
   */
  boolean writesInSteps(BsonDocument filled) {
    if (verb.list == null || !(filled.get(verb.list) instanceof BsonArray entries)) {
      return writes && verb == Verb.AGGREGATE;
    }
    if (entries.size() != 1 || !(entries.get(0) instanceof BsonDocument entry)) {
      return entries.size() > 1;
    }
    return switch (verb) {
      case UPDATE -> !entry.get("multi", BsonBoolean.FALSE).equals(BsonBoolean.FALSE);
      case DELETE -> !(entry.get("limit") instanceof BsonNumber limit && limit.longValue() == 1);
      default -> false;
    };
  }
}
