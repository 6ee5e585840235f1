package dev.storebench.engine.run;

import dev.storebench.config.Names;
import dev.storebench.config.Units;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.trial.Phase;
import dev.storebench.workloads.statements.StatementWorkload;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * How long an adapter has given no sign of life. Requests have their time-out, but opening,
 * creating, settling and removing take as long as the adapter does, which may be for ever.
 */
final class Silence {
  private static final Duration LEAST_LIMIT = Duration.ofMinutes(10);

  /** One statement of a set-up can make any amount of data. */
  private static final Duration STATEMENTS_LIMIT = Duration.ofHours(6);

  /** The slowest that a store is expected to settle or remove its data. */
  private static final double BYTES_PER_SECOND = 1e6;

  private final LongSupplier nanoClock;
  private volatile long sinceNanos;

  Silence(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    sinceNanos = nanoClock.getAsLong();
  }

  /** The longest silence in a phase. Empty where waiting is all that the phase does. */
  static Optional<Duration> limit(TrialPlan plan, Phase phase) {
    double bytes = (double) plan.workload().loaded(plan.records()) * plan.workload().recordBytes();
    Duration least = plan.workload() instanceof StatementWorkload ? STATEMENTS_LIMIT : LEAST_LIMIT;
    Duration withData = least.plusMinutes((long) Math.min(1e6, bytes / BYTES_PER_SECOND / 60));
    return switch (phase) {
      case WAITING -> Optional.empty();
      case STARTING -> Optional.of(least);
      case WARMING_UP, MEASURING, HEALING -> Optional.of(LEAST_LIMIT);
      case LOADING, SETTLING -> Optional.of(withData);
      // These also deal with all that the trial wrote.
      case VERIFYING, RESTORING, STOPPING -> Optional.of(withData.plus(plan.duration()));
    };
  }

  /** Notes a sign of life. Any thread may. */
  void broken() {
    sinceNanos = nanoClock.getAsLong();
  }

  /** Says in a sentence that the phase's limit has passed, if it has. */
  Optional<String> overrun(TrialPlan plan, Phase phase) {
    long silentNanos = nanoClock.getAsLong() - sinceNanos;
    return limit(plan, phase)
        .filter(limit -> silentNanos > limit.toNanos())
        .map(
            limit ->
                "The store's adapter gave no answer for %s while %s, so it or its store hangs."
                    .formatted(Units.format(limit), Names.of(phase).replace('-', ' ')));
  }
}
