package dev.storebench.results.analysis;

import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Floor;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Requests;
import dev.storebench.results.raw.TrialHeader;
import java.util.Optional;

/** Finds the harness's own floor in a phase's record. */
final class Floors {
  /** A histogram's mean takes each value for the middle of a bucket that is up to 0.1% wide. */
  private static final double ROUNDING = 0.0005;

  /** The share of a figure by which it may be off and still be given as a figure. */
  private static final double TOLERANCE = 0.25;

  private Floors() {}

  /** A lateness of 0 is no measurement: it stands for a request that waited for the store. */
  static Optional<Floor> ofOpenLoop(Phase phase) {
    double p50Ms = phase.latenessNanos(Percentile.P50) / 1e6;
    double p99Ms = phase.latenessNanos(Percentile.P99) / 1e6;
    return p99Ms == 0
        ? Optional.empty()
        : Optional.of(new Floor(new Floor.Open(p50Ms == 0 ? null : p50Ms, p99Ms), null));
  }

  /** Holds where each worker has one request in the store at a time. */
  static Optional<Floor> ofClosedLoop(Phase phase, TrialHeader header) {
    Figures figures = phase.figures();
    Requests requests = figures.requests();
    Double longestMs = figures.serviceTimeMs().max();
    if (longestMs == null) {
      return Optional.empty();
    }
    double workersNanos = (double) header.connections() * phase.endNanos();
    double insideNanos = phase.meanInStore() * phase.endNanos();
    double outsideNanos = workersNanos - insideNanos;
    // Each worker has a request across either edge of the phase, counted whole or not at all.
    double doubtNanos = ROUNDING * insideNanos + header.connections() * longestMs * 1e6;
    // The record lacks the time that other requests were in the store: up to a time-out each.
    double untoldNanos = (double) requests.notOk() * header.timeoutNanos();
    boolean told = doubtNanos + untoldNanos <= TOLERANCE * outsideNanos;
    if (!told && (untoldNanos > doubtNanos || outsideNanos + doubtNanos <= 0)) {
      return Optional.empty();
    }
    double nanos = Math.min(workersNanos, told ? outsideNanos : outsideNanos + doubtNanos);
    return Optional.of(
        new Floor(
            null,
            new Floor.Closed(nanos / requests.scheduled() / 1e6, nanos / workersNanos, !told)));
  }
}
