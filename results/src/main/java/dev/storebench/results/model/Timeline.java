package dev.storebench.results.model;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A trial's requests by due time, in slices of 100 ms. It takes 40 bytes a slice. */
public final class Timeline {
  /** The length of a slice. A point's counts, divided by this, are rates. */
  public static final double SLICE_S = Slice.NANOS / 1e9;

  public static final Timeline EMPTY = new Builder().build(0);

  private static final int CHART_POINTS = 2_000;
  private static final int SLICES_A_SECOND = 10;

  // The columns of a slice's row. The p99s share one: bucket + 1, or 0 for none.
  private static final int OK = 0;
  private static final int FAILED = 1;
  private static final int UNKNOWN = 2;
  private static final int NOT_SENT = 3;
  private static final int P99S = 4;
  private static final int COLUMNS = 5;

  private final int[] reads;
  private final int[] writes;

  /** The reads and the writes due in the slice that starts at {@code atS}. */
  public record Point(double atS, Lane reads, Lane writes) {}

  /**
   * Reads or writes. Latencies are rounded up to the edge of one of the {@link LatencyBuckets}.
   *
   * @param p99Ms over all requests; null if it is not met, or none was due
   * @param okP99Ms over ok requests; null if there was none
   */
  public record Lane(Counts requests, @Nullable Double p99Ms, @Nullable Double okP99Ms) {}

  private Timeline(int[] reads, int[] writes) {
    this.reads = reads;
    this.writes = writes;
  }

  /** Every slice of the measured phase, empty ones too. Points are made as they are asked for. */
  public List<Point> points() {
    return grouped(1);
  }

  /**
   * At most 2,000 evenly spaced points, each the worst of the slices up to the next: the counts of
   * the one slice with the most requests not ok, and the highest p99 of any. So a short outage
   * stays visible, and the counts are still those of 100 ms. They do not sum to the trial's.
   */
  public List<Point> thinned() {
    return grouped(Math.max(1, (slices() + CHART_POINTS - 1) / CHART_POINTS));
  }

  private int slices() {
    return reads.length / COLUMNS;
  }

  private List<Point> grouped(int width) {
    return new AbstractList<>() {
      @Override
      public int size() {
        return (slices() + width - 1) / width;
      }

      @Override
      public Point get(int index) {
        int from = Objects.checkIndex(index, size()) * width;
        int to = Math.min(from + width, slices());
        return new Point(
            (double) from / SLICES_A_SECOND, worst(reads, from, to), worst(writes, from, to));
      }
    };
  }

  private static Lane worst(int[] rows, int from, int to) {
    Counts worst = Counts.NONE;
    int p99 = 0;
    int okP99 = 0;
    boolean met = true;
    for (int row = from * COLUMNS; row < to * COLUMNS; row += COLUMNS) {
      Counts counts =
          new Counts(rows[row + OK], rows[row + FAILED], rows[row + UNKNOWN], rows[row + NOT_SENT]);
      if (worst.scheduled() == 0
          || counts.scheduled() - counts.ok() > worst.scheduled() - worst.ok()) {
        worst = counts;
      }
      int sliceP99 = rows[row + P99S] >>> Short.SIZE;
      met &= sliceP99 > 0 || counts.scheduled() == 0;
      p99 = Math.max(p99, sliceP99);
      okP99 = Math.max(okP99, rows[row + P99S] & 0xFFFF);
    }
    return new Lane(worst, met ? millis(p99) : null, millis(okP99));
  }

  private static @Nullable Double millis(int stored) {
    return stored == 0 ? null : LatencyBuckets.upperEdgeNanos(stored - 1) / 1e6;
  }

  /** Collects slices, in any order. */
  public static final class Builder {
    private int[] reads = new int[0];
    private int[] writes = new int[0];

    /** Adds a slice. One in which nothing was due changes nothing. */
    public Builder add(Slice slice) {
      reads = put(reads, slice.index(), slice.reads());
      writes = put(writes, slice.index(), slice.writes());
      return this;
    }

    /** The timeline of the first so many slices. */
    public Timeline build(int slices) {
      return new Timeline(
          Arrays.copyOf(reads, slices * COLUMNS), Arrays.copyOf(writes, slices * COLUMNS));
    }

    private static int[] put(int[] before, int index, Slice.Traffic traffic) {
      Counts due = traffic.due();
      if (due.scheduled() == 0) {
        return before;
      }
      int row = index * COLUMNS;
      int[] rows = row < before.length ? before : Arrays.copyOf(before, 2 * row + COLUMNS);
      rows[row + OK] = Math.toIntExact(due.ok());
      rows[row + FAILED] = Math.toIntExact(due.failed());
      rows[row + UNKNOWN] = Math.toIntExact(due.unknown());
      rows[row + NOT_SENT] = Math.toIntExact(due.notSent());
      rows[row + P99S] = (p99(traffic, due.scheduled()) << Short.SIZE) | p99(traffic, due.ok());
      return rows;
    }

    private static int p99(Slice.Traffic traffic, long samples) {
      long left = Percentile.P99.rank(samples);
      for (Slice.Bucket bucket : traffic.okLatency()) {
        left -= bucket.count();
        if (left <= 0) {
          return bucket.bucket() + 1;
        }
      }
      return 0;
    }
  }
}
