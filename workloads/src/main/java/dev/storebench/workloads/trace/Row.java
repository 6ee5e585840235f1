package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.distributions.SplitMix;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.Duration;

/** One request of a trace. It is refilled, so that reading allocates nothing. */
public final class Row {
  /** The size of a row that states none. */
  static final int UNSIZED = -1;

  /** A longer life is cut to this. */
  public static final long MOST_TTL_SECONDS = Duration.ofDays(3650).toSeconds();

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final Bytes key = new Bytes();
  long timeNanos;
  Operation operation = Operation.READ;
  int size;
  int ttlSeconds;

  /** Since the first row. It never falls. */
  public long timeNanos() {
    return timeNanos;
  }

  /** A read, an upsert, an update or a delete. */
  public Operation operation() {
    return operation;
  }

  /** As the store gets it. */
  public Bytes key() {
    return key;
  }

  /** The bytes of the value, or -1 if the row states none. */
  public int size() {
    return size;
  }

  /** 0 for never, and in all but upserts. */
  public int ttlSeconds() {
    return ttlSeconds;
  }

  /** Whether it carries a value. */
  public boolean writesValue() {
    return operation == Operation.UPSERT || operation == Operation.UPDATE;
  }

  boolean readsNoBytes() {
    return operation == Operation.READ && size == 0;
  }

  /** Stands for the key where keys would not fit in memory. */
  public long keyHash() {
    long hash = SplitMix.draw(0, key.length());
    for (int at = 0; at < key.length(); at += Long.BYTES) {
      int spare = Math.max(0, at + Long.BYTES - key.length());
      hash = SplitMix.scramble(hash + ((long) WORDS.get(key.array(), at) << (Byte.SIZE * spare)));
    }
    return hash;
  }
}
