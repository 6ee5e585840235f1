package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.util.JedisClusterCRC16;

/**
 * Which servers hold which keys, at one moment.
 *
 * @param ranges the hash slots of a Redis Cluster in order; empty where one shard has all keys
 */
record ShardMap(List<Shard> shards, List<Range> ranges) {
  /** Slots from the first to the last, both included. */
  record Range(int first, int last, Shard shard) {}

  static ShardMap of(Shard only) {
    return new ShardMap(List.of(only), List.of());
  }

  List<HostAndPort> primaries() {
    return shards.stream().map(Shard::primary).toList();
  }

  /** The shard of the command's first key. */
  Shard shardOf(CommandArguments command) throws StoreException {
    if (ranges.isEmpty()) {
      return shards.get(0);
    }
    int slot = JedisClusterCRC16.getSlot(key(command));
    int low = 0;
    int high = ranges.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      Range range = ranges.get(middle);
      if (slot < range.first()) {
        high = middle - 1;
      } else if (slot > range.last()) {
        low = middle + 1;
      } else {
        return range.shard();
      }
    }
    throw StoreException.failed(
        "cluster-down", "no node of the Redis Cluster serves slot " + slot, null);
  }

  static byte[] key(CommandArguments command) {
    if (command instanceof Call call) {
      return call.routingKey();
    }
    boolean script =
        command.getCommand() == Command.EVALSHA || command.getCommand() == Command.EVAL;
    return command.get(script ? 3 : 1).getRaw();
  }
}
