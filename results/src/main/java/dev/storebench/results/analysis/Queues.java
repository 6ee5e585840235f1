package dev.storebench.results.analysis;

import dev.storebench.results.model.Percentile;
import dev.storebench.results.raw.LatencyBuckets;
import dev.storebench.results.raw.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds where a varying rate was more than the store could serve, from each slice's median. */
final class Queues {
  private static final long LEAST_DELAY_NANOS = 100_000_000L;
  private static final int SHORTEST_SLICES = 5;
  private static final double NEAR_THE_HELD_RATE = 0.9;

  /** A delay is rounded down to the edges of two buckets. */
  private static final double MOST_QUEUED = 1.25;

  /** From so many answers a slice on, a slice without one is a stall and not chance. */
  private static final int DENSE_ANSWERS = 3;

  /** Stands for the median's bucket where most requests waited in vain. */
  private static final short EXPIRED = Short.MAX_VALUE;

  private final long timeoutNanos;
  private final List<Medians> lanes = List.of(new Medians(Lane.READS), new Medians(Lane.WRITES));
  private int[] answered = new int[0];

  Queues(long timeoutNanos) {
    this.timeoutNanos = timeoutNanos;
  }

  /** Takes the slices in order. */
  void add(Slice slice) {
    int index = slice.index();
    if (index >= answered.length) {
      answered = Arrays.copyOf(answered, index + index / 2 + 1);
    }
    for (Medians lane : lanes) {
      lane.add(slice, answered.length);
      Slice.Endings ended = lane.lane.of(slice).ended();
      answered[index] += ended == null ? 0 : Math.toIntExact(ended.ok());
    }
  }

  /** The first in a phase that the store caused, at a rate that it did not hold at another time. */
  Optional<Overload> firstOverload(Phase phase) {
    int slices = phase.slices();
    Offered offered =
        new Offered(lanes.get(0).due, slices).plus(new Offered(lanes.get(1).due, slices));
    List<Stretch> late = lateStretches(offered);
    double held = heldRate(offered, late);
    return late.stream()
        .filter(stretch -> phase.latenessNanos(Percentile.P99) < worstDelayNanos(stretch) / 2.0)
        .flatMap(stretch -> overload(stretch, offered).stream())
        .filter(overload -> overload.peakRate() >= NEAR_THE_HELD_RATE * held)
        .findFirst();
  }

  /** Up to a second with nothing due does not end one. */
  private List<Stretch> lateStretches(Offered offered) {
    List<Stretch> late = new ArrayList<>();
    for (int slice = 0; slice < offered.slices(); slice++) {
      if (delayNanos(slice) == 0) {
        continue;
      }
      int last = late.size() - 1;
      if (last >= 0
          && slice - late.get(last).to() <= Offered.SLICES_A_SECOND
          && offered.due(late.get(last).to(), slice) == 0) {
        late.set(last, new Stretch(late.get(last).from(), slice + 1));
      } else {
        late.add(new Stretch(slice, slice + 1));
      }
    }
    return late;
  }

  /** The busiest second outside those stretches. */
  private static double heldRate(Offered offered, List<Stretch> late) {
    double held = 0;
    for (int i = 0; i <= late.size(); i++) {
      int from = i == 0 ? 0 : late.get(i - 1).to();
      int to = i == late.size() ? offered.slices() : late.get(i).from();
      held =
          to - from < Offered.SLICES_A_SECOND ? held : Math.max(held, offered.peakRate(from, to));
    }
    return held;
  }

  private Optional<Overload> overload(Stretch late, Offered offered) {
    // The store was full from within the first slice until the last one's requests were through.
    int drained = late.to() - 1 + (int) (delayNanos(late.to() - 1) / Slice.NANOS);
    Stretch full = new Stretch(late.from() + 1, Math.min(drained, offered.slices()));
    if (full.length() < SHORTEST_SLICES
        || offered.due(late.from(), late.to()) < Offered.WINDOW_REQUESTS) {
      return Optional.empty();
    }
    double served = servedRate(full);
    // Going back further than the queue explains would reach a time when the store was quicker.
    double queued = MOST_QUEUED * served * (double) delayNanos(late.from()) / 1e9;
    int start = edgeOfExcess(offered, served, late.from(), 0, queued);
    int grown = edgeOfExcess(offered, served, start, late.to(), Double.POSITIVE_INFINITY);
    double excessNanos =
        (offered.rate(start, grown) / served - 1) * (double) ((grown - start) * Slice.NANOS);
    if (served == 0 || excessNanos < leastDelayNanos() / 2.0) {
      return Optional.empty();
    }
    double first = offered.rate(start, Math.min(grown, start + Offered.SLICES_A_SECOND));
    return Optional.of(
        new Overload(
            new Stretch(start, full.to()),
            first,
            Math.max(first, offered.peakRate(start, grown)),
            served));
  }

  /** Outside any stall; 0 if the store mostly stalled. */
  private double servedRate(Stretch full) {
    LongSummaryStatistics answering =
        IntStream.range(full.from(), Math.min(full.to(), answered.length))
            .mapToLong(slice -> answered[slice])
            .filter(answers -> answers > 0)
            .summaryStatistics();
    if (answering.getAverage() < DENSE_ANSWERS) {
      return (double) answering.getSum() * Offered.SLICES_A_SECOND / full.length();
    }
    return 2 * answering.getCount() < full.length()
        ? 0
        : answering.getAverage() * Offered.SLICES_A_SECOND;
  }

  /**
   * The edge, from one towards another, up to which the most requests were due beyond those served,
   * or enough.
   */
  private static int edgeOfExcess(
      Offered offered, double servedRate, int from, int towards, double enough) {
    int best = from;
    double most = 0;
    for (int edge = from; edge != towards && most < enough; ) {
      edge += towards > from ? 1 : -1;
      int low = Math.min(from, edge);
      int high = Math.max(from, edge);
      double excess =
          (offered.rate(low, high) - servedRate) * (high - low) / Offered.SLICES_A_SECOND;
      if (excess > most) {
        most = excess;
        best = edge;
      }
    }
    return best;
  }

  private long worstDelayNanos(Stretch late) {
    return IntStream.range(late.from(), late.to()).mapToLong(this::delayNanos).max().orElse(0);
  }

  /** How much longer than usual the slice's requests took; 0 unless most of them were late. */
  private long delayNanos(int slice) {
    long lateLessTimely = 0;
    long longest = 0;
    for (Medians lane : lanes) {
      if (slice < lane.due.length && lane.due[slice] > 0) {
        long delay = lane.delayNanos(slice);
        lateLessTimely += delay >= leastDelayNanos() ? lane.due[slice] : -lane.due[slice];
        longest = Math.max(longest, delay);
      }
    }
    return lateLessTimely > 0 ? longest : 0;
  }

  private long leastDelayNanos() {
    return Math.min(LEAST_DELAY_NANOS, timeoutNanos / 2);
  }

  /** One lane's requests, less those that failed: a refusal is no sign of a queue. */
  private final class Medians {
    private final Lane lane;
    private int[] due = new int[0];
    private short[] buckets = new short[0];
    private Span recent;
    private int recentFrom;
    private int quickestBucket = Integer.MAX_VALUE;

    Medians(Lane lane) {
      this.lane = lane;
      recent = new Span(0, Integer.MAX_VALUE, lane);
    }

    void add(Slice slice, int room) {
      if (due.length < room) {
        due = Arrays.copyOf(due, room);
        buckets = Arrays.copyOf(buckets, room);
      }
      Slice.Traffic traffic = lane.of(slice);
      long waited = traffic.due().scheduled() - traffic.due().failed();
      if (waited == 0) {
        return;
      }
      int bucket =
          traffic.okLatency().bucketBefore(traffic.due().ok() - Percentile.P50.rank(waited));
      due[slice.index()] = Math.toIntExact(waited);
      buckets[slice.index()] = bucket < 0 ? EXPIRED : (short) bucket;
      recent.add(slice);
      if (slice.index() + 1 - recentFrom >= Offered.SLICES_A_SECOND
          && recent.ok() >= Offered.WINDOW_REQUESTS) {
        quickestBucket =
            Math.min(quickestBucket, Objects.requireNonNull(recent.okBucket(Percentile.P50)));
        recent = new Span(0, Integer.MAX_VALUE, lane);
        recentFrom = slice.index() + 1;
      }
    }

    /** Between the near edges, or a slow store that straddles two buckets would seem to queue. */
    long delayNanos(int slice) {
      int bucket = buckets[slice];
      if (bucket == EXPIRED) {
        return timeoutNanos;
      }
      return bucket <= quickestBucket
          ? 0
          : LatencyBuckets.upperEdgeNanos(bucket - 1)
              - LatencyBuckets.upperEdgeNanos(quickestBucket);
    }
  }
}
