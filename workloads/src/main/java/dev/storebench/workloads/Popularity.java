package dev.storebench.workloads;

import dev.storebench.workloads.distributions.KeyDistribution;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Picks one of a fixed number of records, series or counters, as a workload's keys say. */
final class Popularity {
  private final long count;
  private final LongUnaryOperator distribution;
  private final boolean sequential;
  private final @Nullable LongUnaryOperator moved;

  Popularity(Keys keys, long count) {
    this.count = count;
    distribution = keys.distribution().over(count);
    sequential = keys.distribution() instanceof KeyDistribution.Sequential;
    Movement movement = keys.movement();
    moved = movement == null ? null : movement.over(count);
  }

  /** A sequence goes by the turn, and all else by the random bits. */
  long pick(long turn, long dueNanos, long bits) {
    long chosen = distribution.applyAsLong(sequential ? turn : bits);
    return moved == null ? chosen : Math.floorMod(chosen - moved.applyAsLong(dueNanos), count);
  }
}
