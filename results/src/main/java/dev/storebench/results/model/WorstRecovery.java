package dev.storebench.results.model;

import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The longest of a trial's times to recover and to rejoin.
 *
 * @param toRejoin whether it is a time to rejoin, which counts from the heal
 */
public record WorstRecovery(double seconds, boolean toRejoin) {
  /** Empty if no fault applied, or one that did has no recovery time. */
  public static Optional<WorstRecovery> of(List<FaultResult> faults) {
    List<FaultResult> applied = FaultResult.applied(faults);
    double recoveryS = 0;
    double rejoinS = 0;
    for (FaultResult fault : applied) {
      if (fault.recoveryS() == null) {
        return Optional.empty();
      }
      recoveryS = Math.max(recoveryS, fault.recoveryS());
      rejoinS = Math.max(rejoinS, Objects.requireNonNullElse(fault.rejoinS(), 0.0));
    }
    return applied.isEmpty()
        ? Optional.empty()
        : Optional.of(new WorstRecovery(Math.max(recoveryS, rejoinS), rejoinS > recoveryS));
  }
}
