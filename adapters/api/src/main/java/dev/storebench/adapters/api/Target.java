package dev.storebench.adapters.api;

import java.io.Serializable;
import java.time.Duration;

/**
 * All that an adapter needs to open a store for one trial.
 *
 * @param location a server's URL, the user's or the recipe's; or an embedded store's data folder
 * @param namespace the name of the only table, collection or key prefix that the adapter may touch:
 *     lower-case letters, digits and underscores, at most 36 characters, with no two underscores in
 *     a row
 * @param connections the size of the driver's pool, per node
 * @param timeout for the driver's connect, pool and read time-outs
 */
public record Target(
    StoreSettings settings,
    String location,
    String namespace,
    Layout layout,
    int connections,
    Duration timeout)
    implements Serializable {

  /** The same store under another namespace. */
  public Target in(String other) {
    return new Target(settings, location, other, layout, connections, timeout);
  }

  /** The same store with another pool and time-out. */
  public Target with(int otherConnections, Duration otherTimeout) {
    return new Target(settings, location, namespace, layout, otherConnections, otherTimeout);
  }

  /** Leaves out the location, which may hold a password. */
  @Override
  public String toString() {
    return settings + " " + namespace;
  }
}
