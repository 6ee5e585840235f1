package dev.storebench.adapters.mongodb;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.BsonBinary;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonObjectId;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;

/** The types that Extended JSON and the shell can name for a constant or a parameter. */
enum Conversion {
  OBJECT_ID("$oid", "ObjectId"),
  INT("$numberInt", "NumberInt"),
  LONG("$numberLong", "NumberLong"),
  DOUBLE("$numberDouble", "Double"),
  DECIMAL("$numberDecimal", "NumberDecimal"),
  DATE("$date", "ISODate"),
  UNIQUE_ID("$uuid", "UUID");

  private final String key;
  private final String function;

  Conversion(String key, String function) {
    this.key = key;
    this.function = function;
  }

  static Optional<Conversion> ofKey(String key) {
    return Stream.of(values()).filter(each -> each.key.equals(key)).findFirst();
  }

  static Optional<Conversion> ofFunction(String name) {
    return name.equals("Date")
        ? Optional.of(DATE)
        : Stream.of(values()).filter(each -> each.function.equals(name)).findFirst();
  }

  /** Null stays null. What does not fit the type is an {@link IllegalArgumentException}. */
  BsonValue apply(BsonValue value) {
    if (value.isNull()) {
      return value;
    }
    String text = String.valueOf(Values.fromBson(value));
    try {
      return switch (this) {
        case OBJECT_ID -> new BsonObjectId(new ObjectId(text));
        case INT -> new BsonInt32(new BigDecimal(text).intValueExact());
        case LONG -> new BsonInt64(new BigDecimal(text).longValueExact());
        case DOUBLE -> new BsonDouble(Double.parseDouble(text));
        case DECIMAL -> new BsonDecimal128(Decimal128.parse(text));
        case DATE -> Values.toBson(time(text));
        case UNIQUE_ID -> new BsonBinary(UUID.fromString(text));
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      String hint = this == DATE ? "; write it as 2024-01-31T12:00:00Z" : "";
      throw new IllegalArgumentException("\"" + text + "\" is no " + function + hint, e);
    }
  }

  private static Instant time(String text) {
    if (text.contains("T")) {
      return OffsetDateTime.parse(text).toInstant();
    }
    return text.lastIndexOf('-') > 0
        ? LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant()
        : Instant.ofEpochMilli(Long.parseLong(text));
  }
}
