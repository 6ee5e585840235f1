package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.SplitMix;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.LongToIntFunction;

/**
 * Makes values afresh from a seed. A pool of ready bytes would let a store's compression find the
 * same run in many records.
 */
public final class ValueWriter {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Each stretch is random bytes and then zeros, so every page of a large value packs alike. */
  private static final int STRETCH_BYTES = 1024;

  private final LongToIntFunction sizes;
  private final double randomShare;
  private final int fieldCount;

  ValueWriter(Values values) {
    sizes = values.size().sampler();
    fieldCount = values.fields();
    randomShare = 1 - values.compressible();
  }

  /** Makes one value that no compressor can shrink. */
  public static void random(long seed, int size, Bytes into) {
    fill(into.resize(size), size, 1, seed);
  }

  /** Sets the request's written fields and their values. */
  void write(long seed, Fields fields, Request into) {
    into.setWrittenFields(fields);
    for (int field = fields.from(); field < fields.to(); field++) {
      long bits = SplitMix.draw(seed, field);
      int size = sizes.applyAsInt(bits);
      fill(into.value(field).resize(size), size, randomShare, SplitMix.draw(bits, -2));
    }
  }

  /** An item is one value, as large as a record's fields together. */
  void writeItem(long seed, Bytes into) {
    int size = 0;
    for (int field = 0; field < fieldCount; field++) {
      size += sizes.applyAsInt(SplitMix.draw(seed, field));
    }
    fill(into.resize(size), size, randomShare, SplitMix.draw(seed, -2));
  }

  /** Half of {@link SplitMix#scramble}, which is enough to leave a compressor nothing. */
  private static long stir(long state) {
    long bits = (state ^ (state >>> 32)) * 0xbf58476d1ce4e5b9L;
    return bits ^ (bits >>> 32);
  }

  private static void fill(byte[] value, int size, double randomShare, long seed) {
    long state = seed;
    for (int start = 0; start < size; start += STRETCH_BYTES) {
      int end = Math.min(size, start + STRETCH_BYTES);
      int zerosFrom = start + (int) ((end - start) * randomShare + 0.5);
      for (int at = start; at < zerosFrom; at += Long.BYTES) {
        state += SplitMix.STEP;
        WORDS.set(value, at, stir(state));
      }
      if (zerosFrom < end) {
        Arrays.fill(value, zerosFrom, end, (byte) 0);
      }
    }
  }
}
