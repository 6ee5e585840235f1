package dev.storebench.results.folder;

import dev.storebench.config.InputException;
import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Latencies;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads the {@link SliceBlock}s of a trial, and checks each against itself. */
final class SliceReader implements AutoCloseable {
  private final Path file;
  private final InputStream in;
  private long unread;
  private byte[] body = new byte[0];
  private long[] buckets = new long[0];
  private int pairs;
  private int position;
  private int length;
  private int blocks;

  /** A file that was never made has no blocks. */
  SliceReader(Path trialFolder) {
    file = trialFolder.resolve(SliceBlock.FILE);
    try {
      unread = Files.notExists(file) ? 0 : Files.size(file);
      in = unread == 0 ? InputStream.nullInputStream() : Files.newInputStream(file);
    } catch (IOException e) {
      throw Damage.in(file, 0, e);
    }
  }

  /** The slices of the next whole block, or null. Their latencies hold until the next call. */
  @Nullable List<Slice> next() {
    return fill() ? slices() : null;
  }

  /** Hands over the slices of the blocks that are wanted, counted from 0. */
  void forEach(IntPredicate wanted, Consumer<Slice> action) {
    while (fill()) {
      if (wanted.test(blocks - 1)) {
        slices().forEach(action);
      }
    }
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw Damage.in(file, 0, e);
    }
  }

  private List<Slice> slices() {
    // A pair takes at least two bytes.
    buckets = length / 2 > buckets.length ? new long[length / 2] : buckets;
    pairs = 0;
    List<Slice> slices = new ArrayList<>();
    while (position < length) {
      int index = atMost(Integer.MAX_VALUE);
      slices.add(new Slice(index, traffic(index * Slice.NANOS), traffic(index * Slice.NANOS)));
    }
    return slices;
  }

  private boolean fill() {
    if (unread < SliceBlock.HEAD_BYTES) {
      return false;
    }
    blocks++;
    try {
      ByteBuffer head = ByteBuffer.allocate(SliceBlock.HEAD_BYTES);
      unread -= in.readNBytes(head.array(), 0, SliceBlock.HEAD_BYTES);
      length = head.getInt();
      if (length < 0 || head.getInt() != ~length) {
        throw damaged("does not start as a block does");
      }
      if (length > unread) {
        unread = 0;
        return false;
      }
      body = length > body.length ? new byte[length] : body;
      unread -= in.readNBytes(body, 0, length);
      if (head.getInt() != SliceBlock.checksum(body, length)) {
        throw damaged("differs from its checksum");
      }
    } catch (IOException e) {
      throw Damage.in(file, 0, e);
    }
    position = 0;
    return true;
  }

  private Slice.Traffic traffic(long startNanos) {
    Counts due = new Counts(count(), count(), count(), count());
    return new Slice.Traffic(due, latencies(due.ok()), endings(startNanos));
  }

  /** LongRunBenchmark: most of the file is these pairs, and nearly all are two single bytes. */
  private Latencies latencies(long ok) {
    int from = pairs;
    int to = from + atMost(Math.min(LatencyBuckets.COUNT, (length - position) / 2));
    pairs = to;
    long[] packed = buckets;
    byte[] bytes = body;
    long bucket = 0;
    long sum = 0;
    int pair = from;
    while (pair < to) {
      bucket += count();
      long count = count();
      packed[pair++] = Latencies.pack((int) bucket, count);
      sum += count;
      int at = position;
      int end = Math.min(to, pair + (length - at) / 2);
      for (; pair < end && (bytes[at] | bytes[at + 1]) >= 0; pair++, at += 2) {
        bucket += bytes[at];
        packed[pair] = Latencies.pack((int) bucket, bytes[at + 1]);
        sum += bytes[at + 1];
      }
      position = at;
    }
    if (sum != ok || bucket >= LatencyBuckets.COUNT) {
      throw damaged("has a slice whose latencies are not those of its ok requests");
    }
    return new Latencies(packed, from, to);
  }

  private Slice.@Nullable Endings endings(long startNanos) {
    long parts = number();
    if (parts == 0) {
      return null;
    }
    return new Slice.Endings(
        count(),
        startNanos + signed(),
        startNanos + signed(),
        startNanos + signed(),
        (parts & SliceBlock.BAD_DUE) == 0 ? null : startNanos + signed(),
        (parts & SliceBlock.LAST_BAD) == 0 ? null : startNanos + signed());
  }

  private long count() {
    return atMost(Integer.MAX_VALUE);
  }

  private int atMost(int most) {
    long value = number();
    if (value < 0 || value > most) {
      throw damaged("has a number that is out of range");
    }
    return (int) value;
  }

  private long signed() {
    long folded = longNumber();
    return (folded >>> 1) ^ -(folded & 1);
  }

  private long number() {
    return position < length && body[position] >= 0 ? body[position++] : longNumber();
  }

  private long longNumber() {
    long value = 0;
    int at = position;
    for (int shift = 0; shift < Long.SIZE && at < length; shift += 7) {
      byte next = body[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        position = at;
        return value;
      }
    }
    throw damaged("has a number without an end");
  }

  private InputException damaged(String problem) {
    return Damage.in(file, 0, "block " + blocks + " " + problem);
  }
}
