package dev.storebench.engine.plan;

import dev.storebench.faults.plan.Fault;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** Moves the faults of later trials, so that they do not all fall on one phase of a heartbeat. */
final class Shift {
  private static final long MOST_MILLIS = 1_000;

  private Shift() {}

  /** All by one seeded time, which is 0 in the first trial and pushes none past the end. */
  static List<PlannedFault> of(List<PlannedFault> faults, Load load, int trial) {
    long roomMillis = trial == 1 ? 0 : MOST_MILLIS;
    for (PlannedFault planned : faults) {
      Fault fault = planned.fault();
      Duration left = load.duration().minus(fault.restoreTo().orElse(fault.at()));
      Duration room = fault.lasts() == null ? left.dividedBy(2) : left.minus(fault.lasts());
      roomMillis = Math.min(roomMillis, room.toMillis());
    }
    double share = new SplittableRandom(TrialPlan.ownSeed(load.seed(), trial)).nextDouble();
    Duration by = Duration.ofMillis((long) (share * roomMillis));
    return faults.stream()
        .map(planned -> new PlannedFault(planned.fault().later(by), planned.notApplicable()))
        .toList();
  }
}
