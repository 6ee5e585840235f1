package dev.storebench.benchmarks.bare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Target;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;

/** One connection a thread, in RESP2 as the adapter's are. */
final class BareRedis implements Driver {
  private final List<Jedis> connections = new ArrayList<>();
  private final HostAndPort server;
  private final byte[] prefix;
  private final List<byte[]> fields;

  BareRedis(Target target) {
    URI url = URI.create(target.location());
    server = new HostAndPort(url.getHost(), url.getPort());
    prefix = (target.namespace() + ":").getBytes(UTF_8);
    fields = target.layout().fields().stream().map(name -> name.getBytes(UTF_8)).toList();
  }

  @Override
  public Calls connect() {
    Jedis jedis =
        new Jedis(server, DefaultJedisClientConfig.builder().serverDefaultProtocol().build());
    connections.add(jedis);
    return new Calls() {
      @Override
      public boolean read(Call call) {
        // Jedis's own hgetAll would also build a map.
        return ((List<?>) jedis.sendCommand(Command.HGETALL, key(call))).size()
            == 2 * fields.size();
      }

      @Override
      public boolean update(Call call) {
        return jedis.hset(key(call), fields.get(call.field), call.value) == 0;
      }
    };
  }

  @Override
  public void close() {
    connections.forEach(Jedis::close);
  }

  private byte[] key(Call call) {
    byte[] key = Arrays.copyOf(prefix, prefix.length + call.key.length);
    System.arraycopy(call.key, 0, key, prefix.length, call.key.length);
    return key;
  }
}
