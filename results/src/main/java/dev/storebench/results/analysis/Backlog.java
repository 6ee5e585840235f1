package dev.storebench.results.analysis;

import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.LatencyBuckets;
import java.util.Optional;

/** Tells whether a store kept up with the schedule in a phase that has no fault. */
final class Backlog {
  private static final double MOST_EXPIRED = 0.02;
  private static final double LEAST_DELAY_NANOS = 100e6;
  private static final double MOST_GROWTH = 0.02;
  private static final double THROUGHOUT = 0.9;

  private final Phase phase;
  private final long timeoutNanos;
  private final Span firstTenth;
  private final Span lastTenth;

  Backlog(Phase phase, Tenths tenths, long timeoutNanos) {
    this.phase = phase;
    this.timeoutNanos = timeoutNanos;
    firstTenth = tenths.first().both();
    lastTenth = tenths.last().both();
  }

  Optional<Warning> warning(double rate) {
    return evidence(true)
        .map(
            evidence -> shortfall(Words.number(rate) + " requests a second asked of it", evidence));
  }

  /** The ends of the phase are then not alike, and a queue may have come and gone between them. */
  Optional<Warning> warningAtVaryingRate(Optional<Overload> overload) {
    if (overload.isEmpty()) {
      double mean =
          phase.figures().requests().scheduled() * 1e9 / (double) Math.max(1, phase.endNanos());
      return evidence(false)
          .map(
              evidence ->
                  shortfall(
                      Words.number(mean) + " requests a second asked of it on average", evidence));
    }
    Overload first = overload.get();
    return Optional.of(
        notSustained(
            "The store fell behind at %s s, when %s requests a second were due. While behind it served %s a second, of up to %s"
                .formatted(
                    Words.number(first.behind().fromNanos() / 1e9),
                    Words.number(first.firstRate()),
                    Words.number(first.servedRate()),
                    Words.number(first.peakRate()))));
  }

  private Warning shortfall(String asked, String evidence) {
    return notSustained(
        "The store served %s of the %s, and %s"
            .formatted(Words.number(phase.figures().throughput()), asked, evidence));
  }

  private static Warning notSustained(String finding) {
    return new Warning(
        "rate-not-sustained",
        finding + ". The latencies show a queue. Try a lower rate, or more connections.");
  }

  private Optional<String> evidence(boolean steady) {
    if (phase.expiredShare() > MOST_EXPIRED && storeCaused((double) timeoutNanos)) {
      return Optional.of(Words.percent(phase.expiredShare()) + " waited out the time-out");
    }
    Integer first = firstTenth.okBucket(Percentile.P50);
    Integer last = lastTenth.okBucket(Percentile.P50);
    Double serviceMs = phase.figures().serviceTimeMs().p50();
    if (first == null || last == null || serviceMs == null) {
      return Optional.empty();
    }
    // The lower edge, or a steady slow store that straddles two buckets would seem to grow.
    double lastNanos = last == 0 ? 0 : (double) LatencyBuckets.upperEdgeNanos(last - 1);
    double growth = lastNanos - (double) LatencyBuckets.upperEdgeNanos(first);
    if (steady
        && growth > Math.max(LEAST_DELAY_NANOS, MOST_GROWTH * phase.endNanos())
        && storeCaused(growth)) {
      return Optional.of("the median latency grew by " + Words.time(growth));
    }
    double waiting = lastNanos - serviceMs * 1e6;
    if (phase.atInFlightLimitNanos() >= THROUGHOUT * phase.endNanos()
        && waiting > LEAST_DELAY_NANOS
        && storeCaused(waiting)) {
      return Optional.of("requests still waited " + Words.time(waiting) + " to be sent at the end");
    }
    return Optional.empty();
  }

  private boolean storeCaused(double delayNanos) {
    return phase.latenessNanos(Percentile.P99) < delayNanos / 2;
  }
}
