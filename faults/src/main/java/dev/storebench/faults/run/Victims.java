package dev.storebench.faults.run;

import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.faults.plan.Aim;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Settles which nodes a fault strikes. A node is under one fault at a time, from strike to heal.
 */
final class Victims {
  /** The nodes of one fault. Turns are numbered in the order in which they begin. */
  record Turn(long number, List<LiveNode> nodes) {}

  private final Cluster cluster;
  private final Set<LiveNode> held = new HashSet<>();

  /** The nodes that have not been seen to serve since a turn took them. */
  private final Map<LiveNode, Turn> away = new HashMap<>();

  private long turns;

  Victims(Cluster cluster) {
    this.cluster = cluster;
  }

  Cluster cluster() {
    return cluster;
  }

  /** The nodes that the aim means now; empty while too few of them are free, or none leads. */
  Optional<Turn> take(Aim aim, Random random) {
    List<LiveNode> leaders =
        switch (aim.role()) {
          case PRIMARY, REPLICA, MAJORITY -> cluster.leaders();
          case RANDOM, ALL, NUMBERED -> List.of();
        };
    return take(aim, leaders, random);
  }

  private synchronized Optional<Turn> take(Aim aim, List<LiveNode> leaders, Random random) {
    List<LiveNode> all = cluster.nodes();
    List<LiveNode> free = new ArrayList<>(all);
    free.removeAll(held);
    free.retainAll(
        switch (aim.role()) {
          case PRIMARY -> leaders;
          case REPLICA -> replicas(all, leaders);
          case NUMBERED -> List.of(all.get(aim.number() - 1));
          case RANDOM, MAJORITY, ALL -> all;
        });
    int count = aim.count(all.size());
    if (free.size() < count) {
      return Optional.empty();
    }
    Collections.shuffle(free, random);
    free.sort(
        Comparator.comparing((LiveNode node) -> away.containsKey(node))
            .thenComparing(node -> !leaders.contains(node)));
    Turn turn = new Turn(++turns, all.stream().filter(free.subList(0, count)::contains).toList());
    held.addAll(turn.nodes());
    turn.nodes().forEach(node -> away.put(node, turn));
    return Optional.of(turn);
  }

  /** Frees the nodes for the next fault. */
  synchronized void release(Turn turn) {
    turn.nodes().forEach(held::remove);
  }

  /** Notes that the nodes serve, and says whether they were still this turn's. */
  synchronized boolean returned(Turn turn) {
    boolean own = !overtaken(turn);
    turn.nodes().forEach(node -> away.remove(node, turn));
    return own;
  }

  /** Whether a later fault has taken one of the nodes before they returned. */
  synchronized boolean overtaken(Turn turn) {
    return !turn.nodes().stream().allMatch(node -> Objects.equals(away.get(node), turn));
  }

  /** Whether no later fault has taken any node. */
  synchronized boolean isLatest(Turn turn) {
    return turn.number() == turns;
  }

  /** Where all lead, each is also a replica. Where none does, there is no telling. */
  private static List<LiveNode> replicas(List<LiveNode> all, List<LiveNode> leaders) {
    if (leaders.isEmpty() || leaders.size() == all.size()) {
      return leaders;
    }
    return all.stream().filter(node -> !leaders.contains(node)).toList();
  }
}
