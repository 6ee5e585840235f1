package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Commands between MULTI and EXEC, which go to one server in one round trip. */
record Transaction(List<CommandArguments> commands) {
  /** Whether these are a transaction that did not run, though MULTI and others were accepted. */
  static boolean aborted(List<CommandArguments> framed, List<Object> replies) {
    int last = framed.size() - 1;
    return framed.get(last).getCommand() == Command.EXEC
        && replies.get(last) instanceof JedisDataException;
  }

  /** The first command with a key. In a cluster, the others must have theirs in its slot. */
  CommandArguments leader(boolean sharded) throws StoreException {
    if (!sharded) {
      return commands.get(0);
    }
    List<CommandArguments> keyed =
        commands.stream().filter(each -> !(each instanceof Call && each.isKeyless())).toList();
    if (keyed.stream().map(ShardMap::key).map(JedisClusterCRC16::getSlot).distinct().count() > 1) {
      throw Errors.unsent("a transaction in a Redis Cluster takes one slot" + Errors.HASH_TAGS);
    }
    return keyed.isEmpty() ? commands.get(0) : keyed.get(0);
  }

  /**
   * Gives each command's reply, or else only the error for which none ran.
   *
   * @param asking whether it follows an ASK
   */
  List<Object> exchange(Client client, boolean asking, Router.Errand errand) throws StoreException {
    List<CommandArguments> framed = new ArrayList<>(commands.size() + 3);
    if (asking) {
      framed.add(new CommandArguments(Command.ASKING));
    }
    framed.add(new CommandArguments(Command.MULTI));
    framed.addAll(commands);
    framed.add(new CommandArguments(Command.EXEC));
    List<Object> replies = client.exchange(framed, errand.replicas(), errand.startNanos());
    replies = replies.subList(asking ? 1 : 0, replies.size());
    if (replies.get(0) instanceof JedisDataException) {
      // Without MULTI, the commands ran one by one. This throws.
      return client.accepted(replies);
    }
    if (replies.get(replies.size() - 1) instanceof List<?> results) {
      return new ArrayList<>(results);
    }
    return replies.stream().filter(JedisDataException.class::isInstance).limit(1).toList();
  }
}
