package dev.storebench.results.analysis;

import dev.storebench.config.Names;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** When one lane's requests were good, and its episodes. */
final class Health {
  private static final int SLICES_A_SECOND = 10;
  private static final int WINDOW_REQUESTS = 40;
  private static final double NOISE_SLICES = 2.5;

  private final Lane lane;
  private final int limitBucket;
  private final double goodShare;
  private final int baselineSlices;
  private final long[] dueBefore;
  private final long[] badBefore;

  /** Counts the slices, which {@link #build} turns into running sums. */
  static final class Builder {
    private final Lane lane;
    private int[] due = new int[0];
    private int[] bad = new int[0];

    Builder(Lane lane) {
      this.lane = lane;
    }

    /** Counts a slice, in place of any earlier count of it. */
    void put(Slice slice, int limitBucket) {
      Slice.Traffic traffic = lane.of(slice);
      long scheduled = traffic.due().scheduled();
      int index = slice.index();
      if (scheduled == 0) {
        return;
      }
      if (index >= due.length) {
        due = Arrays.copyOf(due, index + index / 2 + 1);
        bad = Arrays.copyOf(bad, due.length);
      }
      due[index] = Math.toIntExact(scheduled);
      bad[index] = (int) (scheduled - traffic.due().ok() + traffic.okLatency().above(limitBucket));
    }

    Health build(int limitBucket, double goodShare, int baselineSlices, int slices) {
      return new Health(this, limitBucket, goodShare, baselineSlices, slices);
    }
  }

  private Health(
      Builder counted, int limitBucket, double goodShare, int baselineSlices, int slices) {
    lane = counted.lane;
    dueBefore = runningSums(counted.due, slices);
    badBefore = runningSums(counted.bad, slices);
    this.limitBucket = limitBucket;
    this.goodShare = goodShare;
    this.baselineSlices = baselineSlices;
  }

  private static long[] runningSums(int[] counts, int slices) {
    long[] sums = new long[slices + 1];
    for (int i = 0; i < slices; i++) {
      sums[i + 1] = sums[i] + (i < counts.length ? counts[i] : 0);
    }
    return sums;
  }

  long limitNanos() {
    return LatencyBuckets.upperEdgeNanos(limitBucket);
  }

  long due(int from, int to) {
    return to <= from ? 0 : dueBefore[to] - dueBefore[from];
  }

  long bad(int from, int to) {
    return to <= from ? 0 : badBefore[to] - badBefore[from];
  }

  boolean hasTraffic() {
    return due(0, slices()) > 0;
  }

  /** A second, or as many slices as hold 40 requests at this lane's mean rate. */
  int windowSlices() {
    double wanted = Math.ceil((double) WINDOW_REQUESTS * slices() / Math.max(1, due(0, slices())));
    return (int) Math.max(SLICES_A_SECOND, Math.min(wanted, slices()));
  }

  boolean p99AboveLimit(int from, int to) {
    return bad(from, to) > Percentile.P99.beyond(due(from, to));
  }

  /** Why the baseline is unhealthy as a whole, if it is. */
  Optional<String> baselineProblem() {
    if (!unhealthy(0, baselineSlices)) {
      return Optional.empty();
    }
    double good = 1 - (double) bad(0, baselineSlices) / due(0, baselineSlices);
    return Optional.of(
        "Even before the fault, only "
            + Words.percent(good)
            + " of "
            + Names.of(lane)
            + " were ok within "
            + Words.time((double) limitNanos())
            + ".");
  }

  /** The episodes in a range that noise does not explain. */
  List<Stretch> episodes(int from, int to) {
    long baselineWorst =
        unhealthyStretches(0, baselineSlices).stream().mapToLong(this::cost).max().orElse(0);
    double leastCost = NOISE_SLICES * due(0, slices()) / slices();
    return unhealthyStretches(from, to).stream()
        .filter(stretch -> cost(stretch) > baselineWorst && cost(stretch) >= leastCost)
        .toList();
  }

  private long cost(Stretch stretch) {
    return bad(stretch.from(), stretch.to());
  }

  /** Windows stay inside the range, so that one fault's trouble is not laid to the next. */
  private List<Stretch> unhealthyStretches(int from, int to) {
    int width = Math.min(windowSlices(), to - from);
    List<Stretch> windows = new ArrayList<>();
    for (int start = from; start + width <= to; start++) {
      if (unhealthy(start, start + width)) {
        windows.add(new Stretch(start, start + width));
      }
    }
    return Stretch.joined(windows, 0).stream().map(this::trimmed).toList();
  }

  private Stretch trimmed(Stretch stretch) {
    int from = stretch.from();
    int to = stretch.to();
    while (from < to - 1 && !unhealthy(from, from + 1)) {
      from++;
    }
    while (from < to - 1 && !unhealthy(to - 1, to)) {
      to--;
    }
    return new Stretch(from, to);
  }

  private boolean unhealthy(int from, int to) {
    long due = due(from, to);
    return due > 0 && (double) (due - bad(from, to)) / due < goodShare;
  }

  private int slices() {
    return dueBefore.length - 1;
  }
}
