package dev.storebench.adapters.mongodb;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A part of a command, with gaps for its parameters and for the prefix of its collections. */
sealed interface Template {
  /**
   * A new value, whose documents and arrays the caller may change.
   *
   * @throws IllegalArgumentException if one of the values cannot stand in its place
   */
  BsonValue fill(List<@Nullable Object> values, String prefix);

  /** How the server reads what stands in a place. */
  enum Place {
    /** As it is. */
    DATA,
    /** Text that starts with $ is a field's path, and an array is a list of arguments. */
    EXPRESSION,
    /** As an expression, and a number or boolean says whether to keep a field. */
    PROJECTION
  }

  record Constant(BsonValue value) implements Template {
    @Override
    public BsonValue fill(List<@Nullable Object> values, String prefix) {
      return value;
    }
  }

  record CollectionName(String name) implements Template {
    @Override
    public BsonValue fill(List<@Nullable Object> values, String prefix) {
      return new BsonString(prefix + name);
    }
  }

  record Parameter(int index, String name, @Nullable Conversion conversion, Place place)
      implements Template {
    @Override
    public BsonValue fill(List<@Nullable Object> values, String prefix) {
      BsonValue value;
      try {
        value = Values.toBson(values.get(index));
        value = conversion == null ? value : conversion.apply(value);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("cannot bind :" + name + ": " + e.getMessage(), e);
      }
      return wouldBeEvaluated(value) ? new BsonDocument("$literal", value) : value;
    }

    /** Other values stay bare, as stages such as $limit take no expression. */
    private boolean wouldBeEvaluated(BsonValue value) {
      return switch (place) {
        case DATA -> false;
        case PROJECTION -> true;
        case EXPRESSION ->
            value.isDocument()
                || value.isArray()
                || (value instanceof BsonString text && text.getValue().startsWith("$"));
      };
    }
  }

  record Items(List<Template> items) implements Template {
    @Override
    public BsonArray fill(List<@Nullable Object> values, String prefix) {
      BsonArray array = new BsonArray(items.size());
      items.forEach(item -> array.add(item.fill(values, prefix)));
      return array;
    }

    Items map(UnaryOperator<Template> change) {
      return new Items(items.stream().map(change).toList());
    }
  }

  /** A document, whose fields keep their order. */
  record Members(Map<String, Template> members) implements Template {
    @Override
    public BsonDocument fill(List<@Nullable Object> values, String prefix) {
      BsonDocument document = new BsonDocument();
      members.forEach((key, member) -> document.put(key, member.fill(values, prefix)));
      return document;
    }

    /** Empty for an empty document. */
    String firstKey() {
      return members.isEmpty() ? "" : members.keySet().iterator().next();
    }

    Members map(BiFunction<String, Template, Template> change) {
      Map<String, Template> changed = new LinkedHashMap<>(members);
      changed.replaceAll(change);
      return new Members(changed);
    }
  }
}
