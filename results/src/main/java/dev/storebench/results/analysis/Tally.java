package dev.storebench.results.analysis;

import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Figures.CurvePoint;
import dev.storebench.results.model.Requests;
import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Interval.OperationTally;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The sum of some operations' tallies. */
final class Tally {
  /** Each tenfold step of the curve, as "one request in so many is slower", in hundredths. */
  private static final List<Integer> CURVE_STEPS =
      List.of(100, 125, 160, 200, 250, 320, 400, 500, 640, 800);

  private record Rankings(Ranking fromDue, Ranking fromSend) {}

  private final Histogram latency = new Histogram(3);
  private final Histogram serviceTime = new Histogram(3);
  private Counts requests = Counts.NONE;
  private long misses;
  private long expired;
  private long answered;

  /** Kept until more is added, since each takes a walk through a histogram. */
  private @Nullable Rankings rankings;

  void add(OperationTally tally) {
    latency.add(tally.latency());
    serviceTime.add(tally.serviceTime());
    requests = requests.plus(tally.requests());
    misses += tally.misses();
    expired += tally.expired();
    answered += tally.answered();
    rankings = null;
  }

  void add(Tally other) {
    latency.add(other.latency);
    serviceTime.add(other.serviceTime);
    requests = requests.plus(other.requests);
    misses += other.misses;
    expired += other.expired;
    answered += other.answered;
    rankings = null;
  }

  long scheduled() {
    return requests.scheduled();
  }

  long expired() {
    return expired;
  }

  /** The time that ok requests spent in the store, together. */
  double servingNanos() {
    return serviceTime.getMean() * (double) serviceTime.getTotalCount();
  }

  @Nullable Double hitRatio() {
    return requests.ok() == 0 ? null : (double) (requests.ok() - misses) / requests.ok();
  }

  Figures figures(long lengthNanos, @Nullable Double hitRatio) {
    if (rankings == null) {
      rankings = new Rankings(new Ranking(latency), new Ranking(serviceTime));
    }
    Ranking fromDue = rankings.fromDue();
    Ranking fromSend = rankings.fromSend();
    // Neither a backlog that drains after the phase nor one left from before it may count.
    long served = Math.min(requests.ok(), answered);
    return new Figures(
        Requests.of(requests),
        lengthNanos == 0 ? 0 : served / (lengthNanos / 1e9),
        fromDue.percentiles(requests.scheduled()),
        fromDue.percentiles(requests.ok()),
        fromSend.percentiles(requests.ok()),
        hitRatio,
        curve(fromDue, fromSend));
  }

  private List<CurvePoint> curve(Ranking fromDue, Ranking fromSend) {
    List<CurvePoint> curve = new ArrayList<>();
    for (double decade = 1; decade <= scheduled(); decade *= 10) {
      for (int step : CURVE_STEPS) {
        double oneIn = decade * step / 100;
        if (oneIn <= scheduled()) {
          long okRank = rank(requests.ok(), oneIn);
          curve.add(
              new CurvePoint(
                  100 - 100 / oneIn,
                  fromDue.millisAt(rank(scheduled(), oneIn)),
                  fromDue.millisAt(okRank),
                  fromSend.millisAt(okRank)));
        }
      }
    }
    return List.copyOf(curve);
  }

  private static long rank(long samples, double oneIn) {
    return Math.max(1, samples - (long) (samples / oneIn));
  }
}
