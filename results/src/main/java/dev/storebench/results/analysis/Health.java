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
  private static final double NOISE_SLICES = 2.5;

  /** A burst that recurs does about what it did in the baseline: as often a little more as less. */
  private static final double RECURRING = 1.5;

  private final Lane lane;
  private final int limitBucket;
  private final double goodShare;
  private final int baselineSlices;
  private final boolean varies;
  private final Offered offered;
  private final Windows windows;
  private final long[] badBefore;

  /** Counts the slices, which {@link #build} turns into running sums. */
  static final class Builder {
    private final Lane lane;
    private final boolean varies;
    private int[] due = new int[0];
    private int[] bad = new int[0];

    Builder(Lane lane, boolean varies) {
      this.lane = lane;
      this.varies = varies;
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
    varies = counted.varies;
    offered = new Offered(counted.due, slices);
    badBefore = Offered.runningSums(counted.bad, slices);
    windows =
        varies ? new Windows.Varying(offered, badBefore) : new Windows.Steady(offered, badBefore);
    this.limitBucket = limitBucket;
    this.goodShare = goodShare;
    this.baselineSlices = baselineSlices;
  }

  Lane lane() {
    return lane;
  }

  Offered offered() {
    return offered;
  }

  long limitNanos() {
    return LatencyBuckets.upperEdgeNanos(limitBucket);
  }

  long due(int from, int to) {
    return offered.due(from, to);
  }

  long bad(int from, int to) {
    return to <= from ? 0 : badBefore[to] - badBefore[from];
  }

  boolean hasTraffic() {
    return due(0, offered.slices()) > 0;
  }

  int windowSlices(int at) {
    return windows.width(at);
  }

  boolean p99AboveLimit(int from, int to) {
    return bad(from, to) > Percentile.P99.beyond(due(from, to));
  }

  /** Why the baseline is unhealthy as a whole, if it is. */
  Optional<String> baselineProblem() {
    if (!unhealthy(0, baselineSlices)) {
      return Optional.empty();
    }
    double good = windows.goodShare(0, baselineSlices);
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
    double baselineWorst =
        unhealthyStretches(new Stretch(0, baselineSlices)).stream()
            .mapToDouble(windows::cost)
            .max()
            .orElse(0);
    return unhealthyStretches(new Stretch(from, to)).stream()
        .filter(
            stretch -> {
              boolean mayRecur = varies && stretch.from() > from + Offered.SLICES_A_SECOND;
              double cost = windows.cost(stretch);
              return cost >= NOISE_SLICES && cost > baselineWorst * (mayRecur ? RECURRING : 1);
            })
        .toList();
  }

  /** Windows stay inside the range, so that one fault's trouble is not laid to the next. */
  private List<Stretch> unhealthyStretches(Stretch range) {
    List<Stretch> found = new ArrayList<>();
    int end = range.from();
    for (int start = range.from(); end < range.to(); start++) {
      end = windows.end(start, range);
      if (unhealthy(start, end)) {
        found.add(new Stretch(start, end));
      }
    }
    return Stretch.joined(found, 0).stream().map(this::trimmed).toList();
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
    return due(from, to) > 0 && windows.goodShare(from, to) < goodShare;
  }
}
