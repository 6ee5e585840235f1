package dev.storebench.workloads.fit;

import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.trace.Survey;
import java.util.Map;

/**
 * The reads of a fitted workload that will find nothing. Each record is there at the start, and is
 * then written and deleted at random times.
 *
 * @param lives weights by a record's seconds to live; 0 is for ever
 */
record Misses(Survey survey, ZipfLaw law, Map<Integer, Long> lives) {
  /** A run may well outlast a short trace. */
  private static final double LEAST_SECONDS = 300;

  /** The length of the run that the share is for. */
  double seconds() {
    return Math.max(LEAST_SECONDS, survey.timing().lengthNanos() / 1e9);
  }

  double share() {
    if (rate(Operation.READ) == 0) {
      return 0;
    }
    Map<Integer, Long> weights = lives.isEmpty() ? Map.of(0, 1L) : lives;
    double missed = 0;
    double all = 0;
    for (Map.Entry<Integer, Long> life : weights.entrySet()) {
      double seconds = life.getKey() == 0 ? seconds() : Math.min(seconds(), life.getKey());
      missed += life.getValue() * law.mean(share -> 1 - present(share, seconds));
      all += life.getValue();
    }
    return missed / all;
  }

  /** For how much of the run a record is there, given its share of the requests. */
  private double present(double share, double lifeSeconds) {
    double writes = share * rate(Operation.UPSERT);
    double changes = writes + share * rate(Operation.DELETE);
    if (changes == 0) {
      return lifeSeconds / seconds();
    }
    // It is as loaded, or else its last change was a write, and no longer ago than it lives.
    double changedInLife = -Math.expm1(-changes * lifeSeconds);
    double asLoaded = changedInLife / changes;
    double changed = lifeSeconds - asLoaded + (seconds() - lifeSeconds) * changedInLife;
    return (asLoaded + changed * writes / changes) / seconds();
  }

  private double rate(Operation operation) {
    return survey.rate() * survey.operations().getOrDefault(operation, 0L) / survey.rows();
  }
}
