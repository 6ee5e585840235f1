package dev.storebench.benchmarks.peers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.Vector;
import site.ycsb.ByteIterator;
import site.ycsb.DB;
import site.ycsb.Status;

/**
 * YCSB's counterpart of {@code noop}, for workload A. It takes each key and value in bulk into one
 * reused buffer, and sums that by words. Each of YCSB's threads has its own.
 */
public final class DoNothingDb extends DB {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  /** Far longer than any key or field, so that two threads never write to one cache line. */
  private final byte[] buffer = new byte[1024];

  /** As in {@code noop}: only read, but the JIT must have a digest to compare with it. */
  private volatile long bait = 1;

  @Override
  public Status read(String table, String key, Set<String> fields, Map<String, ByteIterator> out) {
    return consume(digest(key));
  }

  @Override
  public Status update(String table, String key, Map<String, ByteIterator> values) {
    long digest = digest(key);
    for (ByteIterator value : values.values()) {
      digest += digest(value.nextBuf(buffer, 0));
    }
    return consume(digest);
  }

  @Override
  public Status insert(String table, String key, Map<String, ByteIterator> values) {
    return Status.NOT_IMPLEMENTED;
  }

  @Override
  @SuppressWarnings("NonApiType") // YCSB declares it so.
  public Status scan(
      String table,
      String key,
      int limit,
      Set<String> fields,
      Vector<HashMap<String, ByteIterator>> out) {
    return Status.NOT_IMPLEMENTED;
  }

  @Override
  public Status delete(String table, String key) {
    return Status.NOT_IMPLEMENTED;
  }

  @SuppressWarnings("deprecation") // The only bulk copy of a string that allocates nothing.
  private long digest(String key) {
    key.getBytes(0, key.length(), buffer, 0);
    return digest(key.length());
  }

  /** The last word may reach past the content, which is cheaper than stopping short of it. */
  private long digest(int length) {
    long digest = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      digest += (long) WORDS.get(buffer, at);
    }
    return digest;
  }

  private Status consume(long digest) {
    if (digest == bait) {
      bait = ~digest;
    }
    return Status.OK;
  }
}
