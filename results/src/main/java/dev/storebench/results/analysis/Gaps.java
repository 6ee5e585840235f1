package dev.storebench.results.analysis;

import dev.storebench.results.raw.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** The times in which one lane had a request waiting and no ok answer. */
final class Gaps {
  private static final long SHORTEST_NANOS = 100_000_000L;
  private static final long SECOND_NANOS = 1_000_000_000L;
  private static final long NEVER = Long.MAX_VALUE;

  /** The time between two ok answers. */
  private static final class Gap {
    long lastOkNanos;
    long waitingSinceNanos = NEVER;
    long nextOkNanos = NEVER;

    // Its last second or more in which no request was under way.
    long idleFromNanos;
    long idleToNanos;

    void startAt(long nanos) {
      idleFromNanos = 0;
      idleToNanos = 0;
      lastOkNanos = nanos;
      waitingSinceNanos = NEVER;
      nextOkNanos = NEVER;
    }

    void waitedSince(long nanos) {
      waitingSinceNanos = Math.min(waitingSinceNanos, nanos);
      idleToNanos = Math.min(idleToNanos, nanos);
    }
  }

  /** A time in a gap that tells nothing about the store. */
  private record Idle(long fromNanos, long toNanos) {}

  private final Lane lane;
  private final List<Gap> closed = new ArrayList<>();
  private Gap open = new Gap();
  private long lastDueNanos;
  private long lastEndNanos;

  Gaps(Lane lane) {
    this.lane = lane;
  }

  /** Takes the slices in order, with those after the measured phase. */
  void add(Slice slice) {
    Slice.Traffic traffic = lane.of(slice);
    if (traffic.due().scheduled() > 0) {
      // In a record that was cut off, these requests' endings may never come.
      open.waitedSince((slice.index() + 1L) * Slice.NANOS);
      lastDueNanos = slice.index() * Slice.NANOS;
    }
    Slice.Endings ended = traffic.ended();
    if (ended == null) {
      return;
    }
    long due = ended.earliestDueNanos();
    Long lastBad = ended.lastBadNanos();
    if (due - lastEndNanos >= SECOND_NANOS) {
      open.idleFromNanos = lastEndNanos;
      open.idleToNanos = due;
    }
    lastEndNanos = Math.max(ended.lastOkNanos(), lastBad == null ? 0 : lastBad);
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
   * @param inLull whether nothing was due at a time because the rate varies
   */
  long longestNanos(long struckNanos, long fromNanos, long untilNanos, LongPredicate inLull) {
    long longest =
        all()
            .filter(gap -> gap.nextOkNanos > struckNanos)
            .mapToLong(gap -> length(gap, fromNanos, untilNanos, inLull))
            .max()
            .orElse(0);
    return longest < SHORTEST_NANOS ? 0 : longest;
  }

  /** Until when the requests due before a lull showed the lane to be down. At least its start. */
  long downUntilNanos(Stretch lull) {
    return all()
        .filter(gap -> start(gap) <= lull.fromNanos() && gap.nextOkNanos > lull.fromNanos())
        .mapToLong(gap -> idle(gap, lull.toNanos()).map(Idle::fromNanos).orElse(gap.nextOkNanos))
        .map(nanos -> Math.max(lull.fromNanos(), Math.min(nanos, lull.toNanos())))
        .findFirst()
        .orElse(lull.fromNanos());
  }

  private Stream<Gap> all() {
    return Stream.concat(closed.stream(), Stream.of(open));
  }

  private long length(Gap gap, long fromNanos, long untilNanos, LongPredicate inLull) {
    long start = Math.max(start(gap), fromNanos);
    long end = Math.min(gap.nextOkNanos, untilNanos);
    long unseen =
        idle(gap, untilNanos)
            .filter(idle -> inLull.test((idle.fromNanos() + idle.toNanos()) / 2))
            .map(idle -> Math.min(end, idle.toNanos()) - Math.max(start, idle.fromNanos()))
            .orElse(0L);
    return Math.max(0, end - start - Math.max(0, unseen));
  }

  /**
   * The idle time in which the store may well have come back. It did not if it was still down a
   * second afterwards, which is too long for stale connections.
   */
  private Optional<Idle> idle(Gap gap, long untilNanos) {
    if (gap.nextOkNanos == NEVER
        && lastDueNanos <= lastEndNanos
        && untilNanos - lastEndNanos >= SECOND_NANOS) {
      return Optional.of(new Idle(lastEndNanos, untilNanos));
    }
    return gap.idleToNanos > gap.idleFromNanos
            && Math.min(gap.nextOkNanos, untilNanos) - gap.idleToNanos < SECOND_NANOS
        ? Optional.of(new Idle(gap.idleFromNanos, gap.idleToNanos))
        : Optional.empty();
  }

  private static long start(Gap gap) {
    return Math.max(gap.lastOkNanos, gap.waitingSinceNanos);
  }
}
