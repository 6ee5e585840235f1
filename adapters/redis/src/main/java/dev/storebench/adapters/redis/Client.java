package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.redis.Slots.Slot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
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
  static final Duration NO_IDLE_LIMIT = Duration.ofNanos(Long.MAX_VALUE);

  private final Endpoint endpoint;
  private final long timeoutNanos;
  private final long idleLimitNanos;
  private final int connections;
  private final Slots pool;

  /** Keeps each connection until it breaks, so that one command can build on the last. */
  Client(Endpoint endpoint, int connections, Duration timeout) {
    this(endpoint, connections, timeout, NO_IDLE_LIMIT);
  }

  /** Replaces a connection that was idle for longer than the limit, before it sends on it. */
  Client(Endpoint endpoint, int connections, Duration timeout, Duration idleLimit) {
    this.endpoint = endpoint;
    this.connections = connections;
    timeoutNanos = timeout.toNanos();
    idleLimitNanos = idleLimit.toNanos();
    pool = new Slots(connections, timeout);
  }

  /** Opens all connections now. None may be in use. */
  void connectAll() throws StoreException {
    List<Slot> taken = new ArrayList<>();
    try {
      for (int i = 0; i < connections; i++) {
        taken.add(pool.take());
        connection(taken.get(i), System.nanoTime());
      }
    } finally {
      taken.forEach(pool::release);
    }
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
    return accepted(exchange(commands, 0, startNanos));
  }

  /**
   * As {@link #send}, but error replies are among those returned.
   *
   * @param replicas those that must confirm the commands. WAIT knows only its own connection's
   *     writes, so it goes into the same pipeline
   */
  List<Object> exchange(List<CommandArguments> commands, int replicas, long startNanos)
      throws StoreException {
    return exchange(commands, replicas, startNanos, soFar -> {});
  }

  /** The same, showing the replies so far each time that one of the commands is answered. */
  List<Object> exchange(
      List<CommandArguments> commands, int replicas, long startNanos, Consumer<List<Object>> heard)
      throws StoreException {
    Slot slot = pool.take();
    boolean reusable = false;
    try {
      List<Object> replies =
          talk(connection(slot, startNanos), commands, replicas, startNanos, heard);
      StoreException refusal = refusal(replies);
      reusable = refusal == null || !Errors.replacesConnection(refusal);
      if (replicas > 0) {
        Object confirmed = replies.remove(commands.size());
        if (!(confirmed instanceof Long count && count >= replicas)
            && anyRan(replies)
            && !Transaction.aborted(commands, replies)) {
          throw Errors.unconfirmed(endpoint, confirmed, replicas);
        }
      }
      return replies;
    } finally {
      if (reusable) {
        pool.release(slot);
      } else {
        pool.discard(slot);
      }
    }
  }

  /** The replies, unless one of them is an error. */
  List<Object> accepted(List<Object> replies) throws StoreException {
    StoreException refusal = refusal(replies);
    if (refusal == null) {
      return replies;
    }
    throw anyRan(replies) ? Errors.partly(refusal) : refusal;
  }

  static boolean anyRan(List<Object> replies) {
    return !replies.stream().allMatch(JedisDataException.class::isInstance);
  }

  Endpoint endpoint() {
    return endpoint;
  }

  @Override
  public void close() {
    pool.close();
  }

  /** Closes the socket without a word, so that it waits for no server. */
  static void disconnect(Connection connection) {
    try {
      connection.forceDisconnect();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Connection connection(Slot slot, long startNanos) throws StoreException {
    if (startNanos - slot.usedNanos > idleLimitNanos) {
      slot.disconnect();
    }
    slot.usedNanos = startNanos;
    try {
      if (slot.connection == null) {
        slot.connection = endpoint.connect(millisLeft(startNanos));
      }
      return slot.connection;
    } catch (JedisException e) {
      throw Errors.connecting(endpoint, e);
    }
  }

  private List<Object> talk(
      Connection connection,
      List<CommandArguments> commands,
      int replicas,
      long startNanos,
      Consumer<List<Object>> heard)
      throws StoreException {
    try {
      int millis = millisLeft(startNanos);
      connection.setSoTimeout(millis);
      commands.forEach(connection::sendCommand);
      if (replicas > 0) {
        // WAIT gives up a little before the socket does, which keeps the connection and the cause.
        connection.sendCommand(
            new CommandArguments(Command.WAIT).add(replicas).add(millis - millis / 10));
      }
      List<Object> replies = new ArrayList<>(commands.size() + 1);
      while (replies.size() < commands.size()) {
        replies.add(connection.getMany(1).get(0));
        heard.accept(replies);
      }
      if (replicas > 0) {
        replies.add(connection.getMany(1).get(0));
      }
      return replies;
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
