package dev.storebench.results.raw;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a store said of its own size and work.
 *
 * @param atNanos when it had answered. Only the account that follows the load is before time 0
 */
public record Account(long atNanos, List<Server> servers) implements Serializable {
  public Account {
    servers = List.copyOf(servers);
  }

  /**
   * One node's part. All its figures are null if it did not answer.
   *
   * @param dataBytes what its data would take in memory, where that is not its size on disk
   * @param limitBytes the most memory that it may keep data in
   * @param wholeServer whether the sizes include other data than storebench's
   */
  public record Server(
      Meter meter,
      @Nullable Long diskBytes,
      @Nullable Long dataBytes,
      @Nullable Long limitBytes,
      boolean wholeServer,
      String note)
      implements Serializable {
    public Server {
      Meter.refuseNegative(diskBytes, dataBytes, limitBytes);
    }
  }
}
