package dev.storebench.adapters.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.util.Arrays;

/** Makes requests on one layout. Values are text with one character, up to 255, for each byte. */
public record Requests(Layout layout) {
  /** A read of all fields. */
  public Request read(String key) {
    return request(Operation.READ, key);
  }

  /** A read of one field. */
  public Request read(String key, int field) {
    Request request = read(key);
    request.setReadFields(new Fields(field, field + 1));
    return request;
  }

  /** A scan of all fields. */
  public Request scan(String key, int limit) {
    Request request = request(Operation.SCAN, key);
    request.setLimit(limit);
    return request;
  }

  /** A write of all fields. */
  public Request write(Operation operation, String key, String... values) {
    Request request = request(operation, key);
    for (int field = 0; field < values.length; field++) {
      fill(request.value(field), values[field]);
    }
    return request;
  }

  /** An insert, which also serves as a record of a load. */
  public Request insert(String key, String... values) {
    return write(Operation.INSERT, key, values);
  }

  /** An update of one field. */
  public Request update(String key, int field, String value) {
    Request request = request(Operation.UPDATE, key);
    request.setWrittenFields(new Fields(field, field + 1));
    fill(request.value(field), value);
    return request;
  }

  public Request delete(String key) {
    return request(Operation.DELETE, key);
  }

  public Request append(String key, long timeMillis, long id, String value) {
    Request request = request(Operation.APPEND, key);
    request.setTimeMillis(timeMillis);
    request.setItemId(id);
    fill(request.item(), value);
    return request;
  }

  public Request range(String key, long fromMillis, long untilMillis, int limit) {
    Request request = request(Operation.RANGE, key);
    request.setTimeMillis(fromMillis);
    request.setUntilMillis(untilMillis);
    request.setLimit(limit);
    return request;
  }

  public Request increment(String key, long amount) {
    Request request = request(Operation.INCREMENT, key);
    request.setAmount(amount);
    return request;
  }

  public Request total(String key) {
    return request(Operation.TOTAL, key);
  }

  private Request request(Operation operation, String key) {
    Request request = new Request(layout);
    request.setOperation(operation);
    fill(request.key(), key);
    return request;
  }

  /** Leaves rubbish after the content, as a reused request does. */
  private static void fill(Bytes bytes, String text) {
    byte[] array = bytes.resize(text.length());
    Arrays.fill(array, (byte) '?');
    System.arraycopy(text.getBytes(ISO_8859_1), 0, array, 0, text.length());
  }
}
