package dev.storebench.faults.network;

import java.util.List;

/** The links between a cluster's machines and their clients. */
public interface Wires {
  /** Cuts each of the machines from all but the clients, once it is begun. */
  Cut partition(List<Seat> seats);

  /** Drops that share of all packets to and from the machines, once it is begun. */
  Cut drop(List<Seat> seats, double share);
}
