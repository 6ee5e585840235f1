package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the replies to one command into rows, which have RESP2's shape under either protocol. */
final class Answers {
  private static final List<String> COLUMNS = List.of("value");
  private static final Pattern PAIRED_IN_RESP3 =
      Pattern.compile(
          "z(rev)?range(byscore)?|zdiff|zinter|zunion|zpop(min|max)|zrandmember|hrandfield");

  private final boolean paired;
  private final boolean streams;
  private final byte[] prefix;

  /** The prefix is taken off the names of keys. */
  Answers(String command, byte[] prefix) {
    this.prefix = prefix;
    paired = PAIRED_IN_RESP3.matcher(command).matches();
    streams = command.startsWith("xread");
  }

  Rows rows(@Nullable Object reply) {
    if (reply == null || StatusConnection.isOk(reply)) {
      return Rows.NONE;
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Object element : reply instanceof List<?> array ? array : List.of(reply)) {
      if (element instanceof Map.Entry<?, ?> entry && !streams) {
        rows.add(row(entry.getKey()));
        rows.add(row(entry.getValue()));
      } else if (element instanceof List<?> pair && paired) {
        pair.forEach(half -> rows.add(row(half)));
      } else {
        rows.add(row(element instanceof Map.Entry ? List.of(element) : element));
      }
    }
    return rows.isEmpty() ? Rows.NONE : new Rows(COLUMNS, rows);
  }

  private List<@Nullable Object> row(@Nullable Object reply) {
    return Collections.<@Nullable Object>singletonList(value(reply));
  }

  private @Nullable Object value(@Nullable Object reply) {
    if (reply == null || reply instanceof Long) {
      return reply;
    }
    if (reply instanceof byte[] bytes) {
      int length = prefix.length;
      boolean key = bytes.length >= length && Arrays.equals(bytes, 0, length, prefix, 0, length);
      return BulkStrings.value(bytes, key ? length : 0);
    }
    if (reply instanceof List<?> array) {
      List<@Nullable Object> values = new ArrayList<>(array.size());
      for (Object element : array) {
        if (element instanceof Map.Entry<?, ?> entry) {
          values.add(value(entry.getKey()));
          values.add(value(entry.getValue()));
        } else {
          values.add(value(element));
        }
      }
      return values;
    }
    if (reply instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    return reply instanceof Exception error ? error.getMessage() : BulkStrings.text(reply);
  }
}
