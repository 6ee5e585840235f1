package dev.storebench.adapters.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A reply that keeps what it is given, as text with one character for each byte. */
public final class Answer implements Reply {
  /** One record of an answer, with its fields by their place in the layout. */
  public record Found(String key, Map<Integer, String> fields) {}

  /** One item of a range. */
  public record Item(long timeMillis, long id, String value) {}

  private final List<Item> items = new ArrayList<>();
  private final List<Found> records = new ArrayList<>();

  /** What the store answers to a read or a scan. */
  public static List<Found> to(Request request, Store store) throws StoreException {
    Answer answer = new Answer();
    if (request.operation() == Operation.SCAN) {
      store.scan(request, answer);
    } else {
      store.read(request, answer);
    }
    return answer.records;
  }

  /** What the store answers to a range. */
  public static List<Item> items(Request request, Store store) throws StoreException {
    Answer answer = new Answer();
    store.range(request, answer);
    return answer.items;
  }

  Answer() {}

  List<Found> records() {
    return records;
  }

  @Override
  public void item(long timeMillis, long id, byte[] value, int offset, int length) {
    items.add(new Item(timeMillis, id, new String(value, offset, length, ISO_8859_1)));
  }

  @Override
  public void record(byte[] key, int offset, int length) {
    records.add(new Found(new String(key, offset, length, ISO_8859_1), new TreeMap<>()));
  }

  @Override
  public void field(int field, byte[] value, int offset, int length) {
    assertThat(records).as("records started before field %d", field).isNotEmpty();
    Map<Integer, String> fields = records.get(records.size() - 1).fields();
    assertThat(fields).as("fields given so far").doesNotContainKey(field);
    fields.put(field, new String(value, offset, length, ISO_8859_1));
  }
}
