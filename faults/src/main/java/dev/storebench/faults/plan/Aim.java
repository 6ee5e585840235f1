package dev.storebench.faults.plan;

import dev.storebench.config.Names;

/**
 * A fault's {@code node}. Which nodes that means is settled when the fault strikes.
 *
 * @param number from 1 for {@link Role#NUMBERED}, and else 0
 */
public record Aim(Role role, int number) {
  public static final Aim PRIMARY = new Aim(Role.PRIMARY, 0);

  /** How the nodes are chosen. */
  public enum Role {
    PRIMARY,
    REPLICA,
    RANDOM,
    MAJORITY,
    ALL,
    NUMBERED
  }

  /** How many of so many nodes it takes. */
  public int count(int nodes) {
    return switch (role) {
      case MAJORITY -> nodes / 2 + 1;
      case ALL -> nodes;
      case PRIMARY, REPLICA, RANDOM, NUMBERED -> 1;
    };
  }

  /** As suites write it. */
  public String label() {
    return role == Role.NUMBERED ? Integer.toString(number) : Names.of(role);
  }
}
