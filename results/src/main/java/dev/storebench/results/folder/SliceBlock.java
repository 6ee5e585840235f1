package dev.storebench.results.folder;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Slice;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * One interval's slices as they stand in slices.bin; docs/run-folder.md gives the layout. They are
 * not JSON because a day has 864,000 of them, which LongRunBenchmark must read in about a second.
 */
final class SliceBlock {
  static final String FILE = "slices.bin";
  static final int HEAD_BYTES = 3 * Integer.BYTES;

  // The flags that say which parts of a slice's endings follow.
  static final int ENDED = 1;
  static final int BAD_DUE = 2;
  static final int LAST_BAD = 4;

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();

  void add(List<Slice> slices) {
    for (Slice slice : slices) {
      number(slice.index());
      traffic(slice.reads(), slice.index() * Slice.NANOS);
      traffic(slice.writes(), slice.index() * Slice.NANOS);
    }
  }

  /** The block of the slices added since the last call. */
  byte[] take() {
    byte[] bytes = body.toByteArray();
    body.reset();
    // Without its complement, a damaged length would pass for a file that was cut off.
    return ByteBuffer.allocate(HEAD_BYTES + bytes.length)
        .putInt(bytes.length)
        .putInt(~bytes.length)
        .putInt(checksum(bytes, bytes.length))
        .put(bytes)
        .array();
  }

  static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private void traffic(Slice.Traffic traffic, long startNanos) {
    Counts due = traffic.due();
    number(due.ok());
    number(due.failed());
    number(due.unknown());
    number(due.notSent());
    number(traffic.okLatency().size());
    int previous = 0;
    for (Slice.Bucket bucket : traffic.okLatency()) {
      number(bucket.bucket() - previous);
      number(bucket.count());
      previous = bucket.bucket();
    }
    endings(traffic.ended(), startNanos);
  }

  private void endings(Slice.@Nullable Endings ended, long startNanos) {
    if (ended == null) {
      number(0);
      return;
    }
    Long badDue = ended.earliestBadDueNanos();
    Long lastBad = ended.lastBadNanos();
    number(ENDED | (badDue == null ? 0 : BAD_DUE) | (lastBad == null ? 0 : LAST_BAD));
    number(ended.ok());
    signed(ended.firstOkNanos() - startNanos);
    signed(ended.lastOkNanos() - startNanos);
    signed(ended.earliestDueNanos() - startNanos);
    if (badDue != null) {
      signed(badDue - startNanos);
    }
    if (lastBad != null) {
      signed(lastBad - startNanos);
    }
  }

  private void signed(long value) {
    number((value << 1) ^ (value >> 63));
  }

  private void number(long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      body.write((int) rest | 0x80);
    }
    body.write((int) rest);
  }
}
