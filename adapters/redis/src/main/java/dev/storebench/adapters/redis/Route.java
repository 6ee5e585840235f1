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

  /** This route, with reads that see every acknowledged write. */
  Route onPrimaries() {
    return new Route(router, replicas, null);
  }

  @Nullable Object read(CommandArguments command) throws StoreException {
    return read(List.of(command), System.nanoTime()).get(0);
  }

  List<Object> read(List<CommandArguments> commands, long startNanos) throws StoreException {
    return send(commands, false, false, startNanos);
  }

  @Nullable Object write(CommandArguments command) throws StoreException {
    return write(List.of(command), System.nanoTime()).get(0);
  }

  List<Object> write(List<CommandArguments> commands, long startNanos) throws StoreException {
    return send(commands, true, false, startNanos);
  }

  List<Object> send(
      List<CommandArguments> commands, boolean writes, boolean atomic, long startNanos)
      throws StoreException {
    return router.send(
        commands,
        new Router.Errand(
            writes, atomic, writes ? replicas : 0, writes ? null : spread, startNanos));
  }
}
