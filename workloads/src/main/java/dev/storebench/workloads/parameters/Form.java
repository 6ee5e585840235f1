package dev.storebench.workloads.parameters;

import dev.storebench.config.Names;
import dev.storebench.workloads.distributions.DistributionReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** The word that declares each kind of parameter, and the keys that may stand beside it. */
enum Form {
  KEY,
  SEQUENCE,
  UUID,
  INTEGER,
  DECIMAL,
  TEXT,
  CHOICE,
  CSV,
  QUERY,
  TIME,
  TIME_RANGE,
  HOUR,
  DAY,
  WEEK,
  MONTH,
  PERIOD,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  TEMPLATE,
  LIST;

  static final List<String> WORDS = Arrays.stream(values()).map(Names::of).toList();

  /** Its own word, then the keys beside it. */
  List<String> keys() {
    List<String> keys = new ArrayList<>(List.of(Names.of(this)));
    keys.addAll(
        switch (this) {
          case KEY -> List.of("count", "of");
          case UUID, INTEGER, TEXT -> List.of("of");
          case DECIMAL -> List.of("places", "of");
          case CHOICE -> List.of("type", "decimal-mark", "date-order", "format", "of");
          case CSV ->
              List.of(
                  "column",
                  "columns",
                  "header",
                  "type",
                  "decimal-mark",
                  "date-order",
                  "format",
                  "sha256",
                  "of");
          case QUERY -> List.of("columns", "of");
          case TIME -> List.of("resolution", "format", "of");
          case TIME_RANGE -> List.of("ends", "format", "of");
          case HOUR, DAY, WEEK, MONTH -> List.of("format");
          case PERIOD -> List.of("unit", "format");
          case LIST -> List.of("size", "distinct", "of");
          case SEQUENCE, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, TEMPLATE -> List.<String>of();
        });
    if (this == KEY || this == INTEGER || this == CSV || this == QUERY) {
      keys.addAll(DistributionReader.KEY_SETTINGS);
    }
    if (this == KEY) {
      keys.remove("distribution");
    }
    return keys;
  }

  Kind read(Declaration declared) {
    return switch (this) {
      case KEY -> Numbers.Key.read(declared);
      case SEQUENCE -> Numbers.Sequence.read(declared);
      case UUID -> Uuid.read(declared);
      case INTEGER -> Numbers.Whole.read(declared);
      case DECIMAL -> Numbers.Decimal.read(declared);
      case TEXT -> Text.read(declared);
      case CHOICE -> Choice.read(declared);
      case CSV -> Table.read(declared);
      case QUERY -> Queried.read(declared);
      case TIME -> Times.Moment.read(declared);
      case TIME_RANGE -> Times.Range.read(declared);
      case HOUR, DAY, WEEK, MONTH -> Period.read(declared, Period.Unit.valueOf(name()));
      case PERIOD -> Period.read(declared);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER ->
          Arithmetic.read(declared, Arithmetic.Operator.valueOf(name()));
      case TEMPLATE -> Template.read(declared);
      case LIST -> ListOf.read(declared);
    };
  }
}
