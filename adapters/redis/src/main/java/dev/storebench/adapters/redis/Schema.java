package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** Requests as commands: a hash for each record and, where there are scans, an index of keys. */
final class Schema {
  private static final byte[] SCORE = {'0'};
  private static final byte[] INCLUSIVE = {'['};

  private final String namespace;
  private final byte[] prefix;
  private final byte[] index;
  private final boolean indexed;
  private final byte[][] names;
  private final Map<String, Integer> places = new HashMap<>();

  Schema(String namespace, Layout layout) {
    this.namespace = namespace;
    prefix = (namespace + ":").getBytes(UTF_8);
    index = (namespace + "::index").getBytes(UTF_8);
    indexed = layout.operations().contains(Operation.SCAN);
    names = layout.fields().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    layout.fields().forEach(name -> places.put(name, places.size()));
  }

  boolean indexed() {
    return indexed;
  }

  /** Sets the request's fields, and returns how many of them are new. */
  CommandArguments set(Request request) {
    CommandArguments command = new CommandArguments(Command.HSET).add(key(request));
    Fields fields = request.writtenFields();
    for (int field = fields.from(); field < fields.to(); field++) {
      command.add(names[field]).add(request.value(field).toArray());
    }
    return command;
  }

  /** Writes whole records. */
  List<CommandArguments> write(List<Request> records) {
    List<CommandArguments> commands = new ArrayList<>(records.size() + 1);
    records.forEach(request -> commands.add(set(request)));
    if (indexed && !records.isEmpty()) {
      CommandArguments add = new CommandArguments(Command.ZADD).add(index);
      records.forEach(request -> add.add(SCORE).add(request.key().toArray()));
      commands.add(add);
    }
    return commands;
  }

  List<CommandArguments> delete(Request request) {
    CommandArguments delete = new CommandArguments(Command.DEL).add(key(request));
    return indexed
        ? List.of(
            delete, new CommandArguments(Command.ZREM).add(index).add(request.key().toArray()))
        : List.of(delete);
  }

  /** Lists the keys that a scan covers. */
  CommandArguments range(Request request) {
    return new CommandArguments(Command.ZRANGEBYLEX)
        .add(index)
        .add(join(INCLUSIVE, request.key().array(), request.key().length()))
        .add("+")
        .add("LIMIT")
        .add(0)
        .add(request.limit());
  }

  CommandArguments get(byte[] key, int length, Fields fields) {
    byte[] hash = join(prefix, key, length);
    return fields.count() == 1
        ? new CommandArguments(Command.HGET).add(hash).add(names[fields.from()])
        : new CommandArguments(Command.HGETALL).add(hash);
  }

  /** Passes on the answer to {@link #get}, unless it is empty. */
  void reply(byte[] key, int length, Fields fields, @Nullable Object answer, Reply reply) {
    if (answer instanceof byte[] value) {
      reply.record(key, 0, length);
      reply.field(fields.from(), value);
    } else if (answer != null) {
      List<?> pairs = Client.flat(answer);
      if (!pairs.isEmpty()) {
        reply.record(key, 0, length);
      }
      for (int i = 0; i < pairs.size(); i += 2) {
        Integer field = places.get(new String((byte[]) pairs.get(i), UTF_8));
        if (field != null) {
          reply.field(field, (byte[]) pairs.get(i + 1));
        }
      }
    }
  }

  /** Lists a page of our own keys. A namespace holds no character that a pattern treats apart. */
  CommandArguments ownKeys(String cursor) {
    return new CommandArguments(Command.SCAN)
        .add(cursor)
        .add("MATCH")
        .add(namespace + ":*")
        .add("COUNT")
        .add(1000);
  }

  /** A harmless command that a server refuses while it loads its data. */
  static CommandArguments probe(String namespace) {
    return new CommandArguments(Command.EXISTS).add(namespace + ":");
  }

  private byte[] key(Request request) {
    return join(prefix, request.key().array(), request.key().length());
  }

  private static byte[] join(byte[] head, byte[] tail, int tailLength) {
    byte[] joined = Arrays.copyOf(head, head.length + tailLength);
    System.arraycopy(tail, 0, joined, head.length, tailLength);
    return joined;
  }
}
