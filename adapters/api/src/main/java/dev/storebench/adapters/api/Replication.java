package dev.storebench.adapters.api;

import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How many nodes a store has, and how many of them a request waits for.
 *
 * @param topology the name of one of the recipe's topologies; null for a single node or a URL
 * @param nodes how many storebench starts; 1 for a URL
 * @param replicas the copies of each record; null where every node holds one, and for a URL unless
 *     the suite gives it
 * @param askedAcknowledge null unless the suite has the key, so that a URL can set its own
 * @param askedReadFrom null unless the suite has the key
 * @param failureTimeout how long a node is silent before its peers act; null for the vendor's
 */
public record Replication(
    @Nullable String topology,
    int nodes,
    @Nullable Integer replicas,
    @Nullable Acknowledge askedAcknowledge,
    @Nullable ReadFrom askedReadFrom,
    @Nullable Duration failureTimeout)
    implements Serializable {

  /** One node, with every default. */
  public static final Replication SINGLE = new Replication(null, 1, null, null, null, null);

  /** The copies that are written before a write is acknowledged. */
  public enum Acknowledge {
    ONE,
    MAJORITY,
    ALL;

    /** How many of so many copies that is. */
    public int of(int copies) {
      return switch (this) {
        case ONE -> 1;
        case MAJORITY -> copies / 2 + 1;
        case ALL -> copies;
      };
    }
  }

  /** The copies that answer a read. */
  public enum ReadFrom {
    /** The leader; a majority where there is none. */
    PRIMARY,
    /** Any one copy, which may be behind. Reads are spread over all of them. */
    ANY,
    /** Never older than a write that a majority has acknowledged. */
    MAJORITY,
    ALL
  }

  /** A cluster of the topology with every default. */
  public static Replication of(Topology topology) {
    return new Replication(
        topology.name(), topology.usualNodes(), topology.usualReplicas(), null, null, null);
  }

  /** What was asked, or else a majority. */
  public Acknowledge acknowledge() {
    return Objects.requireNonNullElse(askedAcknowledge, Acknowledge.MAJORITY);
  }

  /** What was asked, or else the primary. */
  public ReadFrom readFrom() {
    return Objects.requireNonNullElse(askedReadFrom, ReadFrom.PRIMARY);
  }

  /** The copies of each record on the nodes that storebench starts. */
  public int copies() {
    return Objects.requireNonNullElse(replicas, nodes);
  }

  public Replication with(Acknowledge acknowledge, ReadFrom readFrom) {
    return new Replication(topology, nodes, replicas, acknowledge, readFrom, failureTimeout);
  }

  public Replication withFailureTimeout(Duration timeout) {
    return new Replication(topology, nodes, replicas, askedAcknowledge, askedReadFrom, timeout);
  }
}
