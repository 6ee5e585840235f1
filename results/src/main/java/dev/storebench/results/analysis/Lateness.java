package dev.storebench.results.analysis;

import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.TrialResult.Warning;
import java.util.Optional;

/**
 * The harness's own share of a phase's latency.
 *
 * @param phaseName as it stands in a sentence
 * @param okP99Nanos infinite if no request was ok, since there is then no latency to explain
 */
record Lateness(String phaseName, double p99Nanos, double okP99Nanos, long timeoutNanos) {
  static Lateness of(String phaseName, Phase phase, long timeoutNanos) {
    Double okP99 = phase.figures().okLatencyMs().p99();
    return new Lateness(
        phaseName,
        phase.latenessNanos(Percentile.P99),
        okP99 == null ? Double.POSITIVE_INFINITY : okP99 * 1e6,
        timeoutNanos);
  }

  boolean invalidates() {
    // At the time-out, the harness itself dropped one request in a hundred.
    return p99Nanos >= 0.99 * timeoutNanos || (p99Nanos >= 25e6 && p99Nanos >= 0.5 * okP99Nanos);
  }

  Optional<Warning> warning() {
    if (!invalidates() && (p99Nanos < 1e6 || p99Nanos < 0.25 * okP99Nanos)) {
      return Optional.empty();
    }
    return Optional.of(
        new Warning(
            "generator-late",
            "storebench itself was "
                + Words.time(p99Nanos)
                + " late at p99 in "
                + phaseName
                + (Double.isInfinite(okP99Nanos)
                    ? ""
                    : ", where the p99 of ok requests is " + Words.time(okP99Nanos))
                + ". Lower the rate, or give it cores of its own."));
  }
}
