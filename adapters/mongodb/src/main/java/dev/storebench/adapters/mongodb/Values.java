package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Rows;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBinarySubType;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.bson.types.Binary;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Turns bound values into BSON, and documents into rows. What is read can be bound again. */
final class Values {
  private static final Set<String> REFERENCE_KEYS = Set.of("$ref", "$id", "$db");
  private static final JsonWriterSettings EXACT =
      JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

  private Values() {}

  /** A value of a rare type, such as a regular expression, as the field v of a document. */
  record Rare(String json) implements Serializable {}

  static BsonValue toBson(@Nullable Object value) {
    if (value == null) {
      return BsonNull.VALUE;
    } else if (value instanceof String text) {
      return new BsonString(text);
    } else if (value instanceof Long number) {
      return new BsonInt64(number);
    } else if (value instanceof Double number) {
      return new BsonDouble(number);
    } else if (value instanceof Boolean flag) {
      return BsonBoolean.valueOf(flag);
    } else if (value instanceof Instant time) {
      if (!time.equals(Instant.ofEpochMilli(time.toEpochMilli()))) {
        throw new IllegalArgumentException(time + " is finer than MongoDB's milliseconds");
      }
      return new BsonDateTime(time.toEpochMilli());
    } else if (value instanceof UUID id) {
      return new BsonBinary(id);
    } else if (value instanceof List<?> list) {
      return new BsonArray(list.stream().map(Values::toBson).toList());
    } else if (value instanceof Map<?, ?> map) {
      return document(map);
    } else if (value instanceof ObjectId id) {
      return new BsonObjectId(id);
    } else if (value instanceof BigDecimal number) {
      return new BsonDecimal128(new Decimal128(number));
    } else if (value instanceof Binary bytes) {
      return new BsonBinary(bytes.getType(), bytes.getData());
    } else if (value instanceof Rare rare) {
      return parse(rare.json());
    }
    throw new IllegalArgumentException("MongoDB has no type for " + value.getClass().getName());
  }

  /** The field v of a document in Extended JSON. */
  static BsonValue parse(String document) {
    return requireNonNull(BsonDocument.parse(document).get("v"));
  }

  private static BsonDocument document(Map<?, ?> map) {
    BsonDocument document = new BsonDocument();
    map.forEach(
        (key, value) -> {
          String name = String.valueOf(key);
          if (name.startsWith("$") && !REFERENCE_KEYS.contains(name)) {
            throw new IllegalArgumentException("its key " + name + " would be an operator");
          }
          document.put(name, toBson(value));
        });
    return document;
  }

  static @Nullable Object fromBson(BsonValue value) {
    return switch (value.getBsonType()) {
      case NULL, UNDEFINED -> null;
      case STRING -> value.asString().getValue();
      case INT32, INT64 -> Long.valueOf(value.asNumber().longValue());
      case DOUBLE -> Double.valueOf(value.asDouble().getValue());
      case BOOLEAN -> Boolean.valueOf(value.asBoolean().getValue());
      case DATE_TIME -> Instant.ofEpochMilli(value.asDateTime().getValue());
      case OBJECT_ID -> value.asObjectId().getValue();
      case DECIMAL128 -> decimal(value.asDecimal128().getValue());
      case BINARY -> binary(value.asBinary());
      case ARRAY -> {
        List<@Nullable Object> list = new ArrayList<>(value.asArray().size());
        value.asArray().forEach(item -> list.add(fromBson(item)));
        yield list;
      }
      case DOCUMENT -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        value.asDocument().forEach((key, member) -> map.put(key, fromBson(member)));
        yield map;
      }
      default -> new Rare(new BsonDocument("v", value).toJson(EXACT));
    };
  }

  /** A long or a double where that is the same number, as other stores would give it. */
  private static Object decimal(Decimal128 number) {
    double near = number.doubleValue();
    if (!number.isFinite()) {
      return near;
    }
    // By way of text, as the driver refuses to convert a negative zero.
    BigDecimal exact = new BigDecimal(number.toString());
    if (BigDecimal.valueOf(exact.longValue()).compareTo(exact) == 0) {
      return exact.longValue();
    }
    if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0) {
      return near;
    }
    return exact;
  }

  private static Object binary(BsonBinary bytes) {
    return bytes.getType() == BsonBinarySubType.UUID_STANDARD.getValue()
        ? bytes.asUuid()
        : new Binary(bytes.getType(), bytes.getData());
  }

  /** The columns are the top-level fields, in order of first appearance. */
  static Rows rows(List<BsonDocument> documents) {
    Set<String> columns = new LinkedHashSet<>();
    documents.forEach(document -> columns.addAll(document.keySet()));
    List<List<@Nullable Object>> rows = new ArrayList<>(documents.size());
    for (BsonDocument document : documents) {
      List<@Nullable Object> row = new ArrayList<>(columns.size());
      columns.forEach(column -> row.add(fromBson(document.get(column, BsonNull.VALUE))));
      rows.add(row);
    }
    return new Rows(List.copyOf(columns), rows);
  }
}
