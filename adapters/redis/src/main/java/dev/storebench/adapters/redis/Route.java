package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;

/**
 * How far a request's commands must go.
 *
 * @param replicas those that must confirm a write
 * @param spread chooses the server for a read; null for the primary
 */
record Route(Router router, int replicas, @Nullable Spread spread) {
  /** Reads from the primaries, and writes that wait for no replica. */
  static Route direct(Router router) {
    return new Route(router, 0, null);
  }

  @Nullable Object read(CommandArguments command) throws StoreException {
    return read(List.of(command), System.nanoTime()).get(0);
  }

  List<Object> read(List<CommandArguments> commands, long startNanos) throws StoreException {
    return router.send(commands, new Router.Errand(false, 0, spread, startNanos));
  }

  @Nullable Object write(CommandArguments command) throws StoreException {
    return write(List.of(command), System.nanoTime()).get(0);
  }

  List<Object> write(List<CommandArguments> commands, long startNanos) throws StoreException {
    return router.send(commands, new Router.Errand(true, replicas, null, startNanos));
  }
}
