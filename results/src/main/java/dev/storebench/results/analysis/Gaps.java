package dev.storebench.results.analysis;

import dev.storebench.results.raw.Slice;
import java.util.ArrayList;
import java.util.List;

/** The times in which one lane had a request waiting and no ok answer. */
final class Gaps {
  private static final long SHORTEST_NANOS = 100_000_000L;
  private static final long NEVER = Long.MAX_VALUE;

  /** The time between two ok answers. */
  private static final class Gap {
    long lastOkNanos;
    long waitingSinceNanos = NEVER;
    long nextOkNanos = NEVER;

    void startAt(long nanos) {
      lastOkNanos = nanos;
      waitingSinceNanos = NEVER;
      nextOkNanos = NEVER;
    }

    void waitedSince(long nanos) {
      waitingSinceNanos = Math.min(waitingSinceNanos, nanos);
    }
  }

  private final Lane lane;
  private final List<Gap> closed = new ArrayList<>();
  private Gap open = new Gap();

  Gaps(Lane lane) {
    this.lane = lane;
  }

  /** Takes the slices in order, with those after the measured phase. */
  void add(Slice slice) {
    Slice.Traffic traffic = lane.of(slice);
    if (traffic.due().scheduled() > 0) {
      // In a record that was cut off, these requests' endings may never come.
      open.waitedSince((slice.index() + 1L) * Slice.NANOS);
    }
    Slice.Endings ended = traffic.ended();
    if (ended == null) {
      return;
    }
    long due = ended.earliestDueNanos();
    open.waitedSince(due);
    for (int i = closed.size() - 1; i >= 0 && closed.get(i).nextOkNanos > due; i--) {
      closed.get(i).waitedSince(due);
    }
    if (ended.ok() == 0) {
      return;
    }
    open.nextOkNanos = ended.firstOkNanos();
    if (open.nextOkNanos - open.lastOkNanos >= SHORTEST_NANOS) {
      closed.add(open);
      open = new Gap();
    }
    open.startAt(ended.lastOkNanos());
    Long lastBad = ended.lastBadNanos();
    Long badDue = ended.earliestBadDueNanos();
    if (lastBad != null && badDue != null && lastBad > ended.lastOkNanos()) {
      open.waitedSince(badDue);
    }
  }

  /**
   * The longest gap that ends after a fault struck, or 0 if that is under 100 ms.
   *
   * @param fromNanos no time before this counts
   * @param untilNanos no time after this counts
   */
  long longestNanos(long struckNanos, long fromNanos, long untilNanos) {
    long longest = length(open, fromNanos, untilNanos);
    for (Gap gap : closed) {
      if (gap.nextOkNanos > struckNanos) {
        longest = Math.max(longest, length(gap, fromNanos, untilNanos));
      }
    }
    return longest < SHORTEST_NANOS ? 0 : longest;
  }

  private static long length(Gap gap, long fromNanos, long untilNanos) {
    long start = Math.max(Math.max(gap.lastOkNanos, gap.waitingSinceNanos), fromNanos);
    return Math.max(0, Math.min(gap.nextOkNanos, untilNanos) - start);
  }
}
