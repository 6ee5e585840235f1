package dev.storebench.results.folder;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Reads what {@link IntervalWriter} wrote, and checks that its parts agree. */
final class IntervalReader implements AutoCloseable {
  /** Marks the compressed encoding, version 2. */
  private static final int HISTOGRAM_COOKIE = 0x1c849314;

  /** The cookie and the length that stand before a histogram's compressed bytes. */
  private static final int HISTOGRAM_HEAD_BYTES = 8;

  /** More than any histogram of three digits needs. */
  private static final int MOST_HISTOGRAM_BYTES = 1 << 20;

  private final WholeLines lines;
  private final WholeLines log;
  private final SliceReader blocks;
  private final Path folder;
  private final long durationNanos;
  private long endNanos;

  IntervalReader(Path trialFolder, long durationNanos) {
    folder = trialFolder;
    this.durationNanos = durationNanos;
    blocks = new SliceReader(trialFolder);
    lines = new WholeLines(trialFolder.resolve(IntervalLine.FILE));
    log = new WholeLines(trialFolder.resolve(IntervalLine.TAGGED_LOG));
  }

  /** The next interval, or null where one of the files ends. */
  @Nullable Interval next() {
    IntervalLine line = lines.next(IntervalLine.class);
    if (line == null) {
      return null;
    }
    check(line);
    List<Slice> slices = blocks.next();
    if (slices == null) {
      mustExist(SliceBlock.FILE);
      return null;
    }
    check(line, slices);
    List<Interval.OperationTally> tallies = new ArrayList<>();
    for (IntervalLine.Operation operation : line.operations()) {
      Histogram latency = histogram(operation.latencyTag());
      Histogram serviceTime = histogram(operation.serviceTimeTag());
      if (latency == null || serviceTime == null) {
        return null;
      }
      long ok = operation.requests().ok();
      if (latency.getTotalCount() != ok || serviceTime.getTotalCount() != ok) {
        throw lines.damaged(
            "the count of ok requests differs from that in " + IntervalLine.TAGGED_LOG);
      }
      tallies.add(
          new Interval.OperationTally(
              operation.operation(),
              operation.requests(),
              operation.misses(),
              operation.expired(),
              operation.answered(),
              latency,
              serviceTime));
    }
    Histogram lateness = histogram(IntervalLine.LATENESS_TAG);
    return lateness == null
        ? null
        : new Interval(
            line.startNanos(),
            line.endNanos(),
            tallies,
            line.errors(),
            slices,
            lateness,
            line.inFlightLimit());
  }

  @Override
  public void close() {
    try (log;
        blocks) {
      lines.close();
    }
  }

  private void check(IntervalLine line) {
    Bounds.problem(line)
        .ifPresent(
            problem -> {
              throw lines.damaged(problem);
            });
    if (line.startNanos() != endNanos || line.endNanos() <= line.startNanos()) {
      throw lines.damaged("this interval does not follow the one before");
    }
    if (line.endNanos() > durationNanos) {
      throw lines.damaged("this interval ends after the duration in " + TrialFolder.HEADER);
    }
    endNanos = line.endNanos();
    for (IntervalLine.Operation operation : line.operations()) {
      Counts requests = operation.requests();
      if (operation.misses() > requests.ok()
          || operation.expired() > requests.scheduled() - requests.ok()) {
        throw lines.damaged("more requests missed or expired than there were");
      }
    }
  }

  private void check(IntervalLine line, List<Slice> slices) {
    SliceSums sums = new SliceSums(line);
    slices.forEach(sums::add);
    Counts inOperations =
        line.operations().stream()
            .map(IntervalLine.Operation::requests)
            .reduce(Counts.NONE, Counts::plus);
    long answered = line.operations().stream().mapToLong(IntervalLine.Operation::answered).sum();
    if (!sums.due.equals(inOperations)
        || answered < sums.answeredWithin
        || answered > sums.answeredAtAll) {
      throw lines.damaged("these counts differ from those in " + SliceBlock.FILE);
    }
  }

  /** What an interval's slices add up to. */
  private final class SliceSums {
    private final IntervalLine line;
    private Counts due = Counts.NONE;
    private long answeredWithin;
    private long answeredAtAll;

    SliceSums(IntervalLine line) {
      this.line = line;
    }

    void add(Slice slice) {
      Counts own = slice.reads().due().plus(slice.writes().due());
      long startNanos = slice.index() * Slice.NANOS;
      if (startNanos < line.startNanos() || (own.scheduled() > 0 && startNanos > endNanos)) {
        throw lines.damaged("a slice in " + SliceBlock.FILE + " lies outside this interval");
      }
      due = due.plus(own);
      long answered = answered(slice.reads()) + answered(slice.writes());
      answeredWithin += startNanos + Slice.NANOS <= endNanos ? answered : 0;
      answeredAtAll += answered;
    }
  }

  private static long answered(Slice.Traffic traffic) {
    Slice.Endings ended = traffic.ended();
    return ended == null ? 0 : ended.ok();
  }

  /** The writer makes its other files before the first line, so no kill explains their absence. */
  private void mustExist(String name) {
    if (Files.notExists(folder.resolve(name))) {
      throw Damage.in(folder.resolve(name), 0, "this file is missing");
    }
  }

  /** HdrHistogram's own reader takes a damaged line for the end of the file, so it is not used. */
  private @Nullable Histogram histogram(String tag) {
    String line = log.next();
    while (line != null && (line.startsWith("#") || line.startsWith("\""))) {
      line = log.next();
    }
    if (line == null) {
      mustExist(IntervalLine.TAGGED_LOG);
      return null;
    }
    if (!line.startsWith("Tag=" + tag + ",")) {
      throw log.damaged(
          "the histogram " + tag + " that " + IntervalLine.FILE + " names should stand here");
    }
    try {
      return decode(Base64.getDecoder().decode(line.substring(line.lastIndexOf(',') + 1)));
    } catch (IOException | RuntimeException e) {
      throw log.damaged("this is not a histogram");
    }
  }

  /** Inflates first, since HdrHistogram sizes its arrays before zlib's checksum has been seen. */
  private static Histogram decode(byte[] compressed) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(compressed);
    if (head.getInt() != HISTOGRAM_COOKIE
        || head.getInt() != compressed.length - HISTOGRAM_HEAD_BYTES) {
      throw new IOException("not the head of a compressed histogram");
    }
    try (InputStream in =
        new InflaterInputStream(
            new ByteArrayInputStream(compressed, HISTOGRAM_HEAD_BYTES, compressed.length))) {
      return Histogram.decodeFromByteBuffer(
          ByteBuffer.wrap(in.readNBytes(MOST_HISTOGRAM_BYTES)), 0);
    }
  }
}
