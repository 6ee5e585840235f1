package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A record as one value: its fields in order, each after its length in four bytes. Where records
 * expire, the deadline comes first, in eight.
 */
final class Packed {
  static final long NEVER = Long.MAX_VALUE;

  private static final VarHandle LENGTH =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final int headBytes;

  Packed(Layout layout) {
    headBytes = layout.expires() ? Long.BYTES : 0;
  }

  /** The value of a request that carries all fields. Its time to live starts now. */
  byte[] of(Request request) {
    byte[] head = new byte[headBytes];
    if (headBytes > 0) {
      int ttl = request.ttlSeconds();
      ByteBuffer.wrap(head).putLong(ttl == 0 ? NEVER : System.currentTimeMillis() + ttl * 1000L);
    }
    return replace(head, headBytes, headBytes, request);
  }

  long deadlineMillis(byte[] stored) {
    return headBytes == 0 ? NEVER : ByteBuffer.wrap(stored).getLong();
  }

  boolean isLive(byte[] stored) {
    return headBytes == 0 || deadlineMillis(stored) > System.currentTimeMillis();
  }

  /** A stored value with the request's fields in place of its own. */
  byte[] updated(byte[] stored, Request request) {
    Fields fields = request.writtenFields();
    int start = skip(stored, headBytes, fields.from());
    return replace(stored, start, skip(stored, start, fields.count()), request);
  }

  /** Gives some fields of a stored value to a reply. */
  void unpack(byte[] stored, Fields fields, Reply reply) {
    int at = skip(stored, headBytes, fields.from());
    for (int field = fields.from(); field < fields.to(); field++) {
      int length = (int) LENGTH.get(stored, at);
      reply.field(field, stored, at + Integer.BYTES, length);
      at += Integer.BYTES + length;
    }
  }

  private static byte[] replace(byte[] stored, int start, int end, Request request) {
    Fields fields = request.writtenFields();
    int size = stored.length - (end - start);
    for (int field = fields.from(); field < fields.to(); field++) {
      size += Integer.BYTES + request.value(field).length();
    }
    byte[] packed = new byte[size];
    ByteBuffer out = ByteBuffer.wrap(packed).put(stored, 0, start);
    for (int field = fields.from(); field < fields.to(); field++) {
      Bytes value = request.value(field);
      out.putInt(value.length()).put(value.array(), 0, value.length());
    }
    out.put(stored, end, stored.length - end);
    return packed;
  }

  private static int skip(byte[] stored, int from, int fields) {
    int at = from;
    for (int field = 0; field < fields; field++) {
      at += Integer.BYTES + (int) LENGTH.get(stored, at);
    }
    return at;
  }
}
