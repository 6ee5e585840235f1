package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.faults.network.Seat;
import dev.storebench.faults.network.Wires;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** What the nodes of one cluster stand on: loopback, namespaces or containers. */
public interface Ground {
  Berth berth(Recipe.Node node);

  /** Where a process must run to reach the nodes. */
  default Seat clients() {
    return Seat.LOOPBACK;
  }

  /** Only where the nodes were set up for network faults. */
  default Wires wires() {
    throw new IllegalStateException("these nodes share one network interface");
  }

  /** The JVM that checks the nodes' health, if that is not this one. */
  default OptionalLong checkerPid() {
    return OptionalLong.empty();
  }

  /** How far the nodes' clock is ahead of this machine's. Empty if that cannot be read. */
  default Optional<Duration> clockLead() {
    return Optional.of(Duration.ZERO);
  }

  /** Present once the ground itself has failed. */
  default Optional<String> death() {
    return Optional.empty();
  }

  /** Removes what does not end with the trial's host. */
  default void clear() {}
}
