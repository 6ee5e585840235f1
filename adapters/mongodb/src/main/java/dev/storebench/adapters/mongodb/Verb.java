package dev.storebench.adapters.mongodb;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that a statement may be. Each has the name of a collection as its value. */
enum Verb {
  FIND("find", Effect.READS, null),
  AGGREGATE("aggregate", Effect.READS, null),
  COUNT("count", Effect.READS, null),
  DISTINCT("distinct", Effect.READS, null),
  INSERT("insert", Effect.WRITES, "documents"),
  UPDATE("update", Effect.WRITES, "updates"),
  DELETE("delete", Effect.WRITES, "deletes"),
  FIND_AND_MODIFY("findAndModify", Effect.WRITES, null),
  CREATE("create", Effect.DEFINES, null),
  CREATE_INDEXES("createIndexes", Effect.DEFINES, null),
  DROP_INDEXES("dropIndexes", Effect.DEFINES, null),
  COLL_MOD("collMod", Effect.DEFINES, null);

  enum Effect {
    READS,
    WRITES,
    DEFINES
  }

  final String key;
  final Effect effect;

  /** The field that lists a bulk command's writes. */
  final @Nullable String list;

  Verb(String key, Effect effect, @Nullable String list) {
    this.key = key;
    this.effect = effect;
    this.list = list;
  }

  static Verb of(String key) {
    for (Verb verb : values()) {
      if (verb.key.equals(key)) {
        return verb;
      }
    }
    throw new IllegalArgumentException(
        "\""
            + key
            + "\" is no command that a statement may be; start the document with one of "
            + String.join(", ", Stream.of(values()).map(verb -> verb.key).toList()));
  }
}
