package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * Takes commands to the servers that hold their keys, over a pool for each server. A command goes
 * elsewhere only if it has not run: it was redirected, its keys were on the move, or it was still
 * queued for a deposed primary.
 */
final class Router implements AutoCloseable {
  static final int MOST_REDIRECTIONS = 4;
  private static final Duration TRY_AGAIN_PAUSE = Duration.ofMillis(2);

  /**
   * What holds for all commands of one step of a request.
   *
   * @param atomic whether they are one transaction
   * @param replicas those that must confirm
   * @param spread chooses the server; null for the primary
   * @param startNanos when the request began: all its steps share one time-out
   */
  record Errand(
      boolean writes, boolean atomic, int replicas, @Nullable Spread spread, long startNanos) {}

  /**
   * Sends a command or a transaction to one server. If it did not run, the first reply says why.
   */
  private interface Attempt {
    List<Object> on(Client client, boolean asking) throws StoreException;
  }

  private final Directory directory;
  private final Endpoint endpoint;
  private final int connections;
  private final Duration timeout;
  private final Map<HostAndPort, Client> clients = new ConcurrentHashMap<>();
  private volatile ShardMap followed;
  private volatile boolean closed;

  Router(Directory directory, Endpoint endpoint, int connections, Duration timeout) {
    this.directory = directory;
    this.endpoint = endpoint;
    this.connections = connections;
    this.timeout = timeout;
    followed = directory.map();
  }

  /** Whether keys are spread over hash slots, so that one command can take only one slot's. */
  boolean sharded() {
    return !followed.ranges().isEmpty();
  }

  /** Opens all connections to the primaries. */
  void connectAll() throws StoreException {
    for (HostAndPort primary : map().primaries()) {
      client(primary).connectAll();
    }
  }

  /** Takes one round trip for each shard, in the order of their first commands. */
  List<Object> send(List<CommandArguments> commands, Errand errand) throws StoreException {
    if (commands.isEmpty()) {
      return List.of();
    }
    try {
      return commands.size() > 1 && sharded() && !errand.atomic()
          ? sendApart(commands, errand)
          : sendToShard(commands, errand);
    } catch (StoreException e) {
      directory.doubt();
      throw e;
    }
  }

  /** The primary of the command's key, unless there is a spread to choose among its copies. */
  HostAndPort serverOf(CommandArguments command, @Nullable Spread spread) throws StoreException {
    Shard shard = map().shardOf(command);
    return spread == null ? shard.primary() : spread.pick(shard);
  }

  /** Whether the error only says that unsent commands were queued for a deposed primary. */
  boolean leftQueue(StoreException e) {
    return !closed && !e.mayHaveTakenEffect() && e.errorClass().equals("closed");
  }

  /** Notes an error or a redirection that a newer map might have avoided. */
  void doubt() {
    directory.doubt();
  }

  /** Ends a read of many steps once its time is up. */
  void requireTimeLeft(long startNanos) throws StoreException {
    if (System.nanoTime() - startNanos > timeout.toNanos()) {
      throw Errors.late(endpoint.at(followed.primaries().get(0)), null);
    }
  }

  @Override
  public void close() {
    closed = true;
    clients.values().forEach(Client::close);
  }

  private List<Object> sendApart(List<CommandArguments> commands, Errand errand)
      throws StoreException {
    ShardMap map = map();
    Map<Shard, List<Integer>> places = new LinkedHashMap<>();
    for (int i = 0; i < commands.size(); i++) {
      places.computeIfAbsent(map.shardOf(commands.get(i)), shard -> new ArrayList<>()).add(i);
    }
    Object[] replies = new Object[commands.size()];
    boolean wrote = false;
    for (List<Integer> group : places.values()) {
      try {
        List<Object> part = sendToShard(group.stream().map(commands::get).toList(), errand);
        for (int i = 0; i < group.size(); i++) {
          replies[group.get(i)] = part.get(i);
        }
        wrote = errand.writes();
      } catch (StoreException e) {
        throw wrote ? Errors.partly(e) : e;
      }
    }
    return Arrays.asList(replies);
  }

  private List<Object> sendToShard(List<CommandArguments> commands, Errand errand)
      throws StoreException {
    Spread spread = errand.spread();
    Transaction transaction = errand.atomic() ? new Transaction(commands) : null;
    CommandArguments leader = transaction == null ? commands.get(0) : transaction.leader(sharded());
    while (true) {
      HostAndPort server = serverOf(leader, spread);
      try {
        return transaction == null
            ? sendToServer(server, commands, errand)
            : transact(server, transaction, errand);
      } catch (StoreException e) {
        if (spread != null) {
          spread.readFailed(server, leader, e);
        }
        if (!leftQueue(e)) {
          throw e;
        }
      }
    }
  }

  private List<Object> sendToServer(
      HostAndPort server, List<CommandArguments> commands, Errand errand) throws StoreException {
    Client client = client(server);
    List<Object> replies = client.exchange(commands, errand.replicas(), errand.startNanos());
    for (int i = 0; sharded() && i < replies.size(); i++) {
      Object reply = replies.get(i);
      if (reply instanceof JedisRedirectionException || keysAreApart(reply)) {
        CommandArguments command = commands.get(i);
        // Later commands that ran may have used some of the same keys, and must not be overtaken.
        boolean mayWait = !Client.anyRan(replies.subList(i + 1, replies.size()));
        try {
          Attempt alone = (to, asking) -> sendAlone(to, command, asking, errand);
          replies.set(i, follow(server, List.of(reply), alone, mayWait, errand).get(0));
        } catch (StoreException e) {
          throw errand.writes() && Client.anyRan(replies) ? Errors.partly(e) : e;
        }
      }
    }
    return client.accepted(replies);
  }

  private static List<Object> sendAlone(
      Client client, CommandArguments command, boolean asking, Errand errand)
      throws StoreException {
    List<CommandArguments> commands =
        asking ? List.of(new CommandArguments(Command.ASKING), command) : List.of(command);
    List<Object> replies = client.exchange(commands, errand.replicas(), errand.startNanos());
    return replies.subList(replies.size() - 1, replies.size());
  }

  /** A redirection stops the whole transaction, so the whole is sent on. */
  private List<Object> transact(HostAndPort server, Transaction transaction, Errand errand)
      throws StoreException {
    Attempt whole = (to, asking) -> transaction.exchange(to, asking, errand);
    Client client = client(server);
    List<Object> replies = whole.on(client, false);
    return sharded() ? follow(server, replies, whole, true, errand) : client.accepted(replies);
  }

  /**
   * Goes where the replies of the first server lead, until some are final.
   *
   * @param mayWait whether to start over, within the time-out, while a migration parts the keys
   */
  private List<Object> follow(
      HostAndPort first, List<Object> firstReplies, Attempt attempt, boolean mayWait, Errand errand)
      throws StoreException {
    HostAndPort server = first;
    List<Object> replies = firstReplies;
    for (int hops = 0; ; ) {
      Object reply = replies.get(0);
      if (reply instanceof JedisRedirectionException redirection) {
        if (hops++ == MOST_REDIRECTIONS) {
          throw disagreement(redirection);
        }
        directory.doubt();
        server = target(redirection, server);
      } else if (mayWait
          && keysAreApart(reply)
          && System.nanoTime() - errand.startNanos() < timeout.toNanos()) {
        LockSupport.parkNanos(TRY_AGAIN_PAUSE.toNanos());
        server = first;
        hops = 0;
      } else {
        return client(server).accepted(replies);
      }
      Optional<List<Object>> answer =
          unlessDeposed(attempt, server, reply instanceof JedisAskDataException);
      while (answer.isEmpty()) {
        server = first;
        hops = 0;
        answer = unlessDeposed(attempt, server, false);
      }
      replies = answer.get();
    }
  }

  /**
   * Empty if the server's pool closed under the unsent command, as after a failover, or while nodes
   * disagree on a primary's first or last slots. The first server then says again where it belongs.
   */
  private Optional<List<Object>> unlessDeposed(Attempt attempt, HostAndPort server, boolean asking)
      throws StoreException {
    try {
      return Optional.of(attempt.on(client(server), asking));
    } catch (StoreException e) {
      if (leftQueue(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Whether a command did not run because its slot is moving, and no server has all its keys. */
  private static boolean keysAreApart(@Nullable Object reply) {
    return reply instanceof JedisDataException error
        && String.valueOf(error.getMessage()).startsWith("TRYAGAIN Multiple keys");
  }

  static HostAndPort target(JedisRedirectionException redirection, HostAndPort from) {
    HostAndPort to = redirection.getTargetNode();
    return to.getHost().isEmpty() ? new HostAndPort(from.getHost(), to.getPort()) : to;
  }

  static StoreException disagreement(JedisRedirectionException redirection) {
    return StoreException.failed(
        "cluster-down",
        "the nodes of the Redis Cluster disagree on who serves slot " + redirection.getSlot(),
        redirection);
  }

  Client client(HostAndPort server) {
    Client client = clients.get(server);
    if (client == null) {
      client =
          clients.computeIfAbsent(
              server,
              at -> new Client(endpoint.at(at), connections, timeout, endpoint.idleLimit()));
      if (closed) {
        client.close();
      }
    }
    return client;
  }

  private ShardMap map() {
    if (!directory.map().equals(followed)) {
      closeDeposed();
    }
    return followed;
  }

  /** Requests that are on their way to a deposed primary run on. Those in its queue leave it. */
  private synchronized void closeDeposed() {
    List<HostAndPort> deposed = new ArrayList<>(followed.primaries());
    followed = directory.map();
    deposed.removeAll(followed.primaries());
    for (HostAndPort server : deposed) {
      Client client = clients.remove(server);
      if (client != null) {
        client.close();
      }
    }
  }
}
