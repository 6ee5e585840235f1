package dev.storebench.faults.network;

import java.util.List;
import java.util.OptionalLong;

/**
 * Where a process runs: on the machine's own loopback, or in one namespace of a {@link Network}.
 *
 * @param entry what goes before a command to run it there, under the same pid
 * @param holder the pid of the process that keeps the namespace, whatever else ends; none on
 *     loopback
 */
public record Seat(String address, List<String> entry, OptionalLong holder) {
  public static final Seat LOOPBACK = new Seat("127.0.0.1", List.of(), OptionalLong.empty());

  /** The command, run here. */
  public List<String> run(List<String> command) {
    return Network.concat(entry, command);
  }
}
