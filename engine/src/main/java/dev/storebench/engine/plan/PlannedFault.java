package dev.storebench.engine.plan;

import dev.storebench.faults.plan.Fault;
import org.jspecify.annotations.Nullable;

/**
 * A fault as one store gets it.
 *
 * @param notApplicable why the store cannot have it, or null if it can
 */
public record PlannedFault(Fault fault, @Nullable String notApplicable) {
  /** Whether it will strike. */
  public boolean applies() {
    return notApplicable == null;
  }
}
