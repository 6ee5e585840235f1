package dev.storebench.adapters.redis;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.ConnectionPool;
import dev.storebench.adapters.api.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Sends commands over pooled Jedis connections, once each. Jedis's own pool is not used: it lets
 * newcomers pass those who wait, and reconnects on the thread whose request has just timed out.
 */
final class Client implements AutoCloseable {
  /** A place in the pool. It connects outside the pool, where the time left is known. */
  private static final class Slot {
    private @Nullable Connection connection;

    void close() {
      if (connection != null) {
        try {
          connection.forceDisconnect();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  private final Endpoint endpoint;
  private final long timeoutNanos;
  private final ConnectionPool<Slot> pool;

  Client(Endpoint endpoint, int connections, Duration timeout) {
    this.endpoint = endpoint;
    timeoutNanos = timeout.toNanos();
    pool = new ConnectionPool<>(connections, timeout, Slot::new, Slot::close);
  }

  /** Sends one command and returns its reply. */
  @Nullable Object send(CommandArguments command) throws StoreException {
    return send(List.of(command), System.nanoTime()).get(0);
  }

  /**
   * Sends commands in one round trip and returns their replies.
   *
   * @param startNanos when the request began: all its steps share one time-out
   */
  List<Object> send(List<CommandArguments> commands, long startNanos) throws StoreException {
    Slot slot = pool.take();
    boolean reusable = false;
    try {
      List<Object> replies = exchange(connection(slot, startNanos), commands, startNanos);
      StoreException refusal = refusal(replies);
      reusable = refusal == null || !Errors.replacesConnection(refusal);
      if (refusal == null) {
        return replies;
      }
      if (replies.stream().allMatch(JedisDataException.class::isInstance)) {
        throw refusal;
      }
      // The pipeline's other commands ran.
      throw StoreException.unknown(refusal.errorClass(), refusal.getMessage(), refusal);
    } finally {
      if (reusable) {
        pool.release(slot);
      } else {
        pool.discard(slot);
      }
    }
  }

  /** Ends a read of many steps once its time is up. */
  void requireTimeLeft(long startNanos) throws StoreException {
    if (System.nanoTime() - startNanos > timeoutNanos) {
      throw Errors.late(endpoint, null);
    }
  }

  /** Sends a harmless command that a server refuses while it loads its data. */
  void probe(String namespace) throws StoreException {
    send(new CommandArguments(Command.EXISTS).add(new Keys(namespace).unused()));
  }

  @Override
  public void close() {
    pool.close();
  }

  /** A map's names and values in turn, as RESP2 sends them. RESP3 sends pairs. */
  static List<?> flat(@Nullable Object reply) {
    List<?> items = (List<?>) requireNonNull(reply);
    if (items.isEmpty() || items.get(0) instanceof byte[]) {
      return items;
    }
    List<Object> flat = new ArrayList<>();
    for (Object item : items) {
      flat.add(((Map.Entry<?, ?>) item).getKey());
      flat.add(((Map.Entry<?, ?>) item).getValue());
    }
    return flat;
  }

  private Connection connection(Slot slot, long startNanos) throws StoreException {
    try {
      if (slot.connection == null) {
        slot.connection = endpoint.connect(millisLeft(startNanos));
      }
      return slot.connection;
    } catch (JedisException e) {
      throw Errors.connecting(endpoint, e);
    }
  }

  private List<Object> exchange(
      Connection connection, List<CommandArguments> commands, long startNanos)
      throws StoreException {
    try {
      connection.setSoTimeout(millisLeft(startNanos));
      commands.forEach(connection::sendCommand);
      return connection.getMany(commands.size());
    } catch (JedisException e) {
      throw Errors.unanswered(endpoint, e);
    }
  }

  private @Nullable StoreException refusal(List<Object> replies) {
    for (Object reply : replies) {
      if (reply instanceof JedisDataException error) {
        return Errors.refused(endpoint, error);
      }
    }
    return null;
  }

  /**
   * At least a quarter of the time-out. With less, a request that queued for long would break a
   * healthy connection, and an overloaded server would spend its time on new ones.
   */
  private int millisLeft(long startNanos) {
    long left = Math.max(timeoutNanos - (System.nanoTime() - startNanos), timeoutNanos / 4);
    return (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(left) + 1);
  }
}
