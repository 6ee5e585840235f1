package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.StoreException;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One word of a command as the user wrote it: pieces of text and parameters, which join. */
record Argument(List<Piece> pieces) {
  sealed interface Piece {}

  @SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
  record Text(byte[] bytes) implements Piece {}

  /** The index is that among the statement's parameters. */
  record Parameter(String name, int index) implements Piece {}

  /** The word with a colon in place of each parameter. */
  String outline() {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (Piece piece : pieces) {
      joined.writeBytes(piece instanceof Text text ? text.bytes() : new byte[] {':'});
    }
    return joined.toString(UTF_8);
  }

  /** Adds one argument to a command, or any number for a list or map that stands alone. */
  void bind(List<@Nullable Object> values, List<byte[]> command) throws StoreException {
    if (pieces.size() > 1) {
      ByteArrayOutputStream joined = new ByteArrayOutputStream();
      for (Piece piece : pieces) {
        joined.writeBytes(bytes(piece, values));
      }
      command.add(joined.toByteArray());
    } else if (pieces.get(0) instanceof Parameter parameter) {
      spread(parameter, values.get(parameter.index()), command);
    } else {
      command.add(bytes(pieces.get(0), values));
    }
  }

  private static void spread(Parameter parameter, @Nullable Object value, List<byte[]> command)
      throws StoreException {
    if (value instanceof List<?> list) {
      for (Object element : list) {
        command.add(required(parameter, element));
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> field : map.entrySet()) {
        if (field.getValue() != null) {
          command.add(required(parameter, field.getKey()));
          command.add(required(parameter, field.getValue()));
        }
      }
    } else {
      command.add(required(parameter, value));
    }
  }

  private static byte[] bytes(Piece piece, List<@Nullable Object> values) throws StoreException {
    return piece instanceof Parameter parameter
        ? required(parameter, values.get(parameter.index()))
        : ((Text) piece).bytes();
  }

  private static byte[] required(Parameter parameter, @Nullable Object value)
      throws StoreException {
    if (value == null) {
      throw Errors.unsent(
          ":" + parameter.name() + " is or holds null, which Redis cannot take; give it a value");
    }
    return BulkStrings.of(value);
  }
}
