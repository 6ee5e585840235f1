package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.util.List;

/** Knows where the servers are. It learns on threads of its own, so no request waits for that. */
interface Directory extends AutoCloseable {
  /** Asks the URL's hosts, unless the one host is the server itself. */
  static Directory open(Url url, Endpoint endpoint) throws StoreException {
    return switch (url.kind()) {
      case SERVER -> {
        ShardMap fixed = ShardMap.of(new Shard(url.hosts().get(0), List.of()));
        yield () -> fixed;
      }
      case SENTINEL -> SentinelDirectory.open(url, endpoint);
      case CLUSTER -> SlotDirectory.open(url, endpoint);
    };
  }

  /** The latest knowledge. It is the same object for as long as nothing changes. */
  ShardMap map();

  /** Notes an error that a newer map might have avoided. */
  default void doubt() {}

  @Override
  default void close() {}
}
