package dev.storebench.results.model;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.AbstractList;
import java.util.ArrayList;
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

  /** Rows lie in pages, so that a long timeline is never copied and needs no one large array. */
  private static final int PAGE_SLICES = 1 << 10;

  private final List<int[]> reads;
  private final List<int[]> writes;
  private final int slices;

  /** The reads and the writes due in the slice that starts at {@code atS}. */
  public record Point(double atS, Lane reads, Lane writes) {}

  /**
   * Reads or writes. Latencies are rounded up to the edge of one of the {@link LatencyBuckets}.
   *
   * @param p99Ms over all requests; null if it is not met, or none was due
   * @param okP99Ms over ok requests; null if there was none
   */
  public record Lane(Counts requests, @Nullable Double p99Ms, @Nullable Double okP99Ms) {}

  private Timeline(List<int[]> reads, List<int[]> writes, int slices) {
    this.reads = reads;
    this.writes = writes;
    this.slices = slices;
  }

  /** Every slice of the measured phase, empty ones too. Points are made as they are asked for. */
  public List<Point> points() {
    return summed(1);
  }

  /**
   * At most 2,000 evenly spaced points, each the worst of the slices up to the next: the counts of
   * the one slice with the most requests not ok, and the highest p99 of any. So a short outage
   * stays visible, and the counts are still those of 100 ms. They do not sum to the trial's.
   */
  public List<Point> thinned() {
    return grouped(Math.max(1, (slices + CHART_POINTS - 1) / CHART_POINTS), false);
  }

  /**
   * A point for each so many slices, with the sums of their counts. Percentiles cannot be summed,
   * so its p99s are the highest of its slices'.
   */
  public List<Point> summed(int width) {
    return grouped(width, true);
  }

  /** The reads and the writes due from one slice up to, but not including, another. */
  public Counts requests(int from, int to) {
    return sum(reads, from, Math.min(to, slices)).plus(sum(writes, from, Math.min(to, slices)));
  }

  private static Counts sum(List<int[]> pages, int from, int to) {
    long ok = 0;
    long failed = 0;
    long unknown = 0;
    long notSent = 0;
    for (int page = from / PAGE_SLICES; page < pages.size() && page * PAGE_SLICES < to; page++) {
      int[] rows = pages.get(page);
      int end = Math.min(to - page * PAGE_SLICES, PAGE_SLICES) * COLUMNS;
      for (int row = Math.max(from - page * PAGE_SLICES, 0) * COLUMNS; row < end; row += COLUMNS) {
        ok += rows[row + OK];
        failed += rows[row + FAILED];
        unknown += rows[row + UNKNOWN];
        notSent += rows[row + NOT_SENT];
      }
    }
    return new Counts(ok, failed, unknown, notSent);
  }

  private List<Point> grouped(int width, boolean sum) {
    return new AbstractList<>() {
      @Override
      public int size() {
        return (slices + width - 1) / width;
      }

      @Override
      public Point get(int index) {
        int from = Objects.checkIndex(index, size()) * width;
        int to = Math.min(from + width, slices);
        return new Point(
            (double) from / SLICES_A_SECOND,
            lane(reads, from, to, sum),
            lane(writes, from, to, sum));
      }
    };
  }

  private static Lane lane(List<int[]> pages, int from, int to, boolean sum) {
    long ok = 0;
    long failed = 0;
    long unknown = 0;
    long notSent = 0;
    int p99 = 0;
    int okP99 = 0;
    boolean met = true;
    for (int slice = from; slice < to && slice / PAGE_SLICES < pages.size(); slice++) {
      int[] rows = pages.get(slice / PAGE_SLICES);
      int row = slice % PAGE_SLICES * COLUMNS;
      long bad = (long) rows[row + FAILED] + rows[row + UNKNOWN] + rows[row + NOT_SENT];
      long shownBad = failed + unknown + notSent;
      if (sum || ok + shownBad == 0 || bad > shownBad) {
        ok = (sum ? ok : 0) + rows[row + OK];
        failed = (sum ? failed : 0) + rows[row + FAILED];
        unknown = (sum ? unknown : 0) + rows[row + UNKNOWN];
        notSent = (sum ? notSent : 0) + rows[row + NOT_SENT];
      }
      int sliceP99 = rows[row + P99S] >>> Short.SIZE;
      met &= sliceP99 > 0 || rows[row + OK] + bad == 0;
      p99 = Math.max(p99, sliceP99);
      okP99 = Math.max(okP99, rows[row + P99S] & 0xFFFF);
    }
    return new Lane(
        new Counts(ok, failed, unknown, notSent), met ? millis(p99) : null, millis(okP99));
  }

  private static @Nullable Double millis(int stored) {
    return stored == 0 ? null : LatencyBuckets.upperEdgeNanos(stored - 1) / 1e6;
  }

  /** Collects slices, in any order. */
  public static final class Builder {
    private final List<int[]> reads = new ArrayList<>();
    private final List<int[]> writes = new ArrayList<>();

    /** Adds a slice. One in which nothing was due changes nothing. */
    public Builder add(Slice slice) {
      put(reads, slice.index(), slice.reads());
      put(writes, slice.index(), slice.writes());
      return this;
    }

    /** The timeline of the first so many slices. Add none afterwards. */
    public Timeline build(int slices) {
      return new Timeline(reads, writes, slices);
    }

    private static void put(List<int[]> pages, int index, Slice.Traffic traffic) {
      Counts due = traffic.due();
      if (due.scheduled() == 0) {
        return;
      }
      while (pages.size() <= index / PAGE_SLICES) {
        pages.add(new int[PAGE_SLICES * COLUMNS]);
      }
      int[] rows = pages.get(index / PAGE_SLICES);
      int row = index % PAGE_SLICES * COLUMNS;
      rows[row + OK] = Math.toIntExact(due.ok());
      rows[row + FAILED] = Math.toIntExact(due.failed());
      rows[row + UNKNOWN] = Math.toIntExact(due.unknown());
      rows[row + NOT_SENT] = Math.toIntExact(due.notSent());
      int okP99 = p99(traffic, due.ok());
      int p99 = due.ok() == due.scheduled() ? okP99 : p99(traffic, due.scheduled());
      rows[row + P99S] = (p99 << Short.SIZE) | okP99;
    }

    private static int p99(Slice.Traffic traffic, long samples) {
      long slower = traffic.due().ok() - Percentile.P99.rank(samples);
      return traffic.okLatency().bucketBefore(slower) + 1;
    }
  }
}
