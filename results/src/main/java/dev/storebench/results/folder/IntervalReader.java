package dev.storebench.results.folder;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Reads what {@link IntervalWriter} wrote, and checks that its parts agree. */
final class IntervalReader implements AutoCloseable {
  private final WholeLines lines;
  private final WholeLines log;
  private long endNanos;

  IntervalReader(Path trialFolder) {
    lines = new WholeLines(trialFolder.resolve(IntervalLine.FILE));
    log = new WholeLines(trialFolder.resolve(IntervalLine.TAGGED_LOG));
  }

  /** The next interval, or null where either file ends. */
  @Nullable Interval next() {
    IntervalLine line = lines.next(IntervalLine.class);
    if (line == null) {
      return null;
    }
    check(line);
    List<Interval.OperationTally> tallies = new ArrayList<>();
    for (IntervalLine.Operation operation : line.operations()) {
      Histogram latency = histogram(operation.latencyTag());
      Histogram serviceTime = histogram(operation.serviceTimeTag());
      if (latency == null || serviceTime == null) {
        return null;
      }
      long ok = operation.requests().ok();
      if (latency.getTotalCount() != ok || serviceTime.getTotalCount() != ok) {
        throw lines.damaged("the count of ok requests differs from the histograms'");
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
            line.slices(),
            lateness,
            line.inFlightLimit());
  }

  @Override
  public void close() {
    try (log) {
      lines.close();
    }
  }

  private void check(IntervalLine line) {
    if (line.startNanos() != endNanos || line.endNanos() < line.startNanos()) {
      throw lines.damaged("this interval does not follow the one before");
    }
    endNanos = line.endNanos();
    Counts inSlices = Counts.NONE;
    for (Slice slice : line.slices()) {
      Counts due = slice.reads().due().plus(slice.writes().due());
      long startNanos = slice.index() * Slice.NANOS;
      if (due.scheduled() > 0 && (startNanos < line.startNanos() || startNanos > endNanos)) {
        throw lines.damaged("a slice lies outside its interval");
      }
      check(slice.reads());
      check(slice.writes());
      inSlices = inSlices.plus(due);
    }
    Counts inOperations =
        line.operations().stream()
            .map(IntervalLine.Operation::requests)
            .reduce(Counts.NONE, Counts::plus);
    if (!inSlices.equals(inOperations)) {
      throw lines.damaged("the counts of the slices differ from those of the operations");
    }
  }

  private void check(Slice.Traffic traffic) {
    long ok = 0;
    for (Slice.Bucket bucket : traffic.okLatency()) {
      if (bucket.bucket() < 0 || bucket.bucket() >= LatencyBuckets.COUNT) {
        throw lines.damaged("a latency is out of range");
      }
      ok += bucket.count();
    }
    if (ok != traffic.due().ok()) {
      throw lines.damaged("a slice's count of ok requests differs from its latencies'");
    }
  }

  /** HdrHistogram's own reader takes a damaged line for the end of the file, so it is not used. */
  private @Nullable Histogram histogram(String tag) {
    String line = log.next();
    while (line != null && (line.startsWith("#") || line.startsWith("\""))) {
      line = log.next();
    }
    if (line == null) {
      return null;
    }
    if (!line.startsWith("Tag=" + tag + ",")) {
      throw log.damaged("the histogram " + tag + " should stand here");
    }
    try {
      byte[] compressed = Base64.getDecoder().decode(line.substring(line.lastIndexOf(',') + 1));
      return Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(compressed), 0);
    } catch (DataFormatException | RuntimeException e) {
      throw log.damaged("this is not a histogram");
    }
  }
}
