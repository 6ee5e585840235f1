package dev.storebench.adapters.redis;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/**
 * A sorted set for each series, scored by time. A member is time, id and value: that makes it
 * unique, and orders the items of one time by id.
 */
final class Series {
  static final int HEAD_BYTES = 2 * Long.BYTES;

  private final Keys keys;

  Series(Keys keys) {
    this.keys = keys;
  }

  void append(Route route, Request item) throws StoreException {
    route.write(withItem(add(item), item));
  }

  void load(Route route, List<Request> items) throws StoreException {
    Map<String, CommandArguments> adds = new LinkedHashMap<>();
    for (Request item : items) {
      withItem(adds.computeIfAbsent(item.key().toString(), key -> add(item)), item);
    }
    route.write(List.copyOf(adds.values()), System.nanoTime());
  }

  void range(Route route, Request request, Reply reply) throws StoreException {
    CommandArguments range =
        new CommandArguments(Command.ZRANGEBYSCORE)
            .add(keys.series(request.key()))
            .add(request.timeMillis())
            .add("(" + request.untilMillis())
            .add("LIMIT")
            .add(0)
            .add(request.limit());
    for (Object each : (List<?>) requireNonNull(route.read(range))) {
      byte[] member = (byte[]) each;
      ByteBuffer head = ByteBuffer.wrap(member);
      reply.item(head.getLong(), head.getLong(), member, HEAD_BYTES, member.length - HEAD_BYTES);
    }
  }

  private CommandArguments add(Request item) {
    return new CommandArguments(Command.ZADD).add(keys.series(item.key()));
  }

  private static CommandArguments withItem(CommandArguments add, Request item) {
    Bytes value = item.item();
    byte[] member = new byte[HEAD_BYTES + value.length()];
    ByteBuffer.wrap(member)
        .putLong(item.timeMillis())
        .putLong(item.itemId())
        .put(value.array(), 0, value.length());
    return add.add(item.timeMillis()).add(member);
  }
}
