package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.mongodb.Template.CollectionName;
import dev.storebench.adapters.mongodb.Template.Constant;
import dev.storebench.adapters.mongodb.Template.Items;
import dev.storebench.adapters.mongodb.Template.Members;
import dev.storebench.adapters.mongodb.Template.Parameter;
import dev.storebench.adapters.mongodb.Template.Place;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.bson.BsonString;

/**
 * Marks the places in a command that name a collection, and those where the server would evaluate a
 * parameter. It refuses a stage that it does not know, which might name a collection too.
 */
final class Places {
  private static final Map<String, String> PLAIN_STAGES = Resources.properties("stages.properties");

  private final Set<String> collections = new LinkedHashSet<>();
  private boolean pipelineWrites;

  /** Those that the marked command names. */
  Set<String> collections() {
    return collections;
  }

  boolean pipelineWrites() {
    return pipelineWrites;
  }

  Members mark(Members command) {
    return command.map(
        (key, value) ->
            key.equals(command.firstKey())
                ? collection(key, value)
                : switch (key) {
                  case "viewOn" -> collection(key, value);
                  case "pipeline" -> pipeline(value);
                  case "let" -> within(Place.EXPRESSION, value);
                  case "projection", "fields" -> within(Place.PROJECTION, value);
                  case "update" -> change(value);
                  case "updates" -> array(key, value).map(this::update);
                  default -> within(Place.DATA, value);
                });
  }

  private Template update(Template entry) {
    return document("each of updates", entry)
        .map((key, value) -> key.equals("u") ? change(value) : within(Place.DATA, value));
  }

  private Template change(Template value) {
    return value instanceof Items ? pipeline(value) : within(Place.DATA, value);
  }

  private Template pipeline(Template stages) {
    return array("a pipeline", stages).map(stage -> document("a stage", stage).map(this::stage));
  }

  private Template stage(String name, Template body) {
    pipelineWrites |= name.equals("$out") || name.equals("$merge");
    return switch (name) {
      case "$out" -> collection(name, body);
      case "$merge", "$unionWith" ->
          body instanceof Members options ? options.map(this::option) : collection(name, body);
      case "$lookup", "$graphLookup" -> document(name, body).map(this::option);
      case "$facet" -> document(name, body).map((key, stages) -> pipeline(stages));
      case "$bucket" ->
          document(name, body)
              .map(
                  (key, value) ->
                      within(key.equals("boundaries") ? Place.DATA : Place.EXPRESSION, value));
      default -> {
        String place = PLAIN_STAGES.get(name);
        if (place == null) {
          throw new IllegalArgumentException(
              "\"" + name + "\" is no stage that a statement may have; see docs/stores/mongodb.md");
        }
        yield within(Place.valueOf(place), body);
      }
    };
  }

  /** An option of a stage that reads or writes another collection. */
  private Template option(String key, Template value) {
    return switch (key) {
      case "from", "coll", "into" -> collection(key, value);
      case "db" ->
          throw new IllegalArgumentException("a statement cannot name a database; leave db out");
      case "pipeline" -> pipeline(value);
      case "whenMatched" -> change(value);
      case "let", "startWith" -> within(Place.EXPRESSION, value);
      default -> within(Place.DATA, value);
    };
  }

  private Template collection(String key, Template value) {
    if (!(value instanceof Constant constant && constant.value() instanceof BsonString name)
        || !name.getValue().matches("[^$\\x00]+")) {
      throw new IllegalArgumentException(
          key
              + " takes the name of a collection in quotes, with no database and no parameter, as in "
              + key
              + ": \"carts\"");
    }
    collections.add(name.getValue());
    return new CollectionName(name.getValue());
  }

  private static Template within(Place place, Template value) {
    if (value instanceof Parameter parameter) {
      return new Parameter(parameter.index(), parameter.name(), parameter.conversion(), place);
    }
    if (value instanceof Items array) {
      return array.map(item -> within(place == Place.DATA ? place : Place.EXPRESSION, item));
    }
    return value instanceof Members document
        ? document.map((key, member) -> under(key, place, member))
        : value;
  }

  private static Template under(String key, Place outer, Template value) {
    if (key.equals("$where") && value instanceof Parameter) {
      throw new IllegalArgumentException("$where would run a parameter as code; write $expr");
    }
    Place place =
        switch (key) {
          case "$expr" -> Place.EXPRESSION;
          case "$literal", "$elemMatch" -> Place.DATA;
          default -> outer == Place.PROJECTION && key.startsWith("$") ? Place.EXPRESSION : outer;
        };
    return within(place, value);
  }

  private static Members document(String what, Template value) {
    if (value instanceof Members document) {
      return document;
    }
    throw new IllegalArgumentException(what + " must be written out as a document, {...}");
  }

  private static Items array(String what, Template value) {
    if (value instanceof Items array) {
      return array;
    }
    throw new IllegalArgumentException(what + " must be written out as an array, [...]");
  }
}
