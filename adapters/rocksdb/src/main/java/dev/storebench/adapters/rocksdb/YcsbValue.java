package dev.storebench.adapters.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * A record as YCSB stores it: each field's name and then its value, both after their lengths in
 * four bytes. The fields are in the order of the HashMap that YCSB holds them in.
 */
final class YcsbValue {
  private static final int UNKNOWN = -1;

  private final byte[][] names;
  private final int[] order;
  private final Map<String, Integer> places = new HashMap<>();

  YcsbValue(Layout layout) {
    names = layout.fields().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    layout.fields().forEach(name -> places.put(name, places.size()));
    order = places.values().stream().mapToInt(Integer::intValue).toArray();
  }

  byte[] of(Request request) {
    return append(ByteBuffer.allocate(sizeOf(request)), request, new BitSet()).array();
  }

  /** Keeps the stored fields that the request lacks, also those that the layout does not know. */
  byte[] updated(byte[] stored, Request request) throws StoreException {
    ByteBuffer in = ByteBuffer.wrap(stored);
    ByteBuffer out = ByteBuffer.allocate(stored.length + sizeOf(request));
    BitSet written = new BitSet();
    for (int nth = 0; in.hasRemaining(); nth++) {
      int start = in.position();
      int field = field(stored, in, nth);
      skip(in);
      if (holds(request.writtenFields(), field)) {
        put(out, request, field);
        written.set(field);
      } else {
        out.put(stored, start, in.position() - start);
      }
    }
    return Arrays.copyOf(out.array(), append(out, request, written).position());
  }

  void unpack(byte[] stored, Fields fields, Reply reply) throws StoreException {
    ByteBuffer in = ByteBuffer.wrap(stored);
    for (int nth = 0; in.hasRemaining(); nth++) {
      int field = field(stored, in, nth);
      int length = skip(in);
      if (holds(fields, field)) {
        reply.field(field, stored, in.position() - length, length);
      }
    }
  }

  private ByteBuffer append(ByteBuffer out, Request request, BitSet written) {
    for (int field : order) {
      if (holds(request.writtenFields(), field) && !written.get(field)) {
        put(out, request, field);
      }
    }
    return out;
  }

  private void put(ByteBuffer out, Request request, int field) {
    Bytes value = request.value(field);
    out.putInt(names[field].length).put(names[field]);
    out.putInt(value.length()).put(value.array(), 0, value.length());
  }

  private int sizeOf(Request request) {
    int size = 0;
    for (int field = request.writtenFields().from();
        field < request.writtenFields().to();
        field++) {
      size += 2 * Integer.BYTES + names[field].length + request.value(field).length();
    }
    return size;
  }

  /** Reads a name, and tries first the one that is usual in this place. */
  private int field(byte[] stored, ByteBuffer in, int nth) throws StoreException {
    int length = skip(in);
    int start = in.position() - length;
    if (nth < order.length) {
      byte[] usual = names[order[nth]];
      if (Arrays.equals(stored, start, start + length, usual, 0, usual.length)) {
        return order[nth];
      }
    }
    return places.getOrDefault(new String(stored, start, length, UTF_8), UNKNOWN);
  }

  /** Passes a length and that many bytes, and returns the length. */
  private static int skip(ByteBuffer in) throws StoreException {
    int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw StoreException.failed("corrupt", "the stored value is not in YCSB's layout", null);
    }
    in.position(in.position() + length);
    return length;
  }

  private static boolean holds(Fields fields, int field) {
    return field >= fields.from() && field < fields.to();
  }
}
