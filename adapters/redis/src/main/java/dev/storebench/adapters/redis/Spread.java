package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/**
 * Spreads reads evenly over a shard's copies. One that cannot serve is left out until it can again.
 * One that is merely behind stays in: the client cannot tell.
 */
final class Spread implements AutoCloseable {
  private static final Set<String> CANNOT_SERVE =
      Set.of("connect", "connection", "timeout", "loading", "no-primary", "cluster-down");
  private static final Duration CHECK_PERIOD = Duration.ofMillis(100);

  private final Endpoint endpoint;
  private final Duration timeout;
  private final Set<HostAndPort> leftOut = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Spread(Endpoint endpoint, Duration timeout) {
    this.endpoint = endpoint;
    this.timeout = timeout;
  }

  /** Any copy that is not left out, or else the primary. */
  HostAndPort pick(Shard shard) {
    HostAndPort picked = shard.primary();
    int candidates = leftOut.contains(picked) ? 0 : 1;
    for (HostAndPort replica : shard.replicas()) {
      if (!leftOut.contains(replica) && ThreadLocalRandom.current().nextInt(++candidates) == 0) {
        picked = replica;
      }
    }
    return picked;
  }

  void readFailed(HostAndPort server, CommandArguments read, StoreException error) {
    if (CANNOT_SERVE.contains(error.errorClass()) && leftOut.add(server)) {
      CommandArguments check = new CommandArguments(Command.EXISTS).add(ShardMap.key(read));
      Survey.inBackground("redis-check-" + server, () -> awaitReturn(server, check));
    }
  }

  @Override
  public void close() {
    closed = true;
  }

  private void awaitReturn(HostAndPort server, CommandArguments check) {
    try (Client client = new Client(endpoint.at(server), 1, timeout)) {
      while (!closed && !serves(client, check)) {
        LockSupport.parkNanos(CHECK_PERIOD.toNanos());
      }
    } finally {
      leftOut.remove(server);
    }
  }

  private static boolean serves(Client client, CommandArguments check) {
    try {
      client.send(check);
      return true;
    } catch (StoreException e) {
      return !CANNOT_SERVE.contains(e.errorClass());
    }
  }
}
