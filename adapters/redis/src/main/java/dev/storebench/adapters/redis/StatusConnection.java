package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisSocketFactory;
import redis.clients.jedis.PushConsumerChain;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.util.RedisInputStream;

/** Tells the status OK from a stored value "OK". Jedis gives the same bytes for both. */
final class StatusConnection extends Connection {
  private static final byte[] OK = "OK".getBytes(US_ASCII);
  private static final byte[] QUEUED = "QUEUED".getBytes(US_ASCII);

  private boolean afterQueued;

  StatusConnection(JedisSocketFactory sockets, JedisClientConfig config) {
    super(sockets, config);
  }

  @SuppressWarnings("ReferenceEquality") // Only the status is this very array.
  static boolean isOk(Object reply) {
    return reply == OK;
  }

  @Override
  protected @Nullable Object protocolRead(RedisInputStream in, PushConsumerChain pushes) {
    boolean mayBeExec = afterQueued;
    afterQueued = false;
    if (in.peek((byte) '+')) {
      byte[] status = (byte[]) super.protocolRead(in, pushes);
      afterQueued = Arrays.equals(status, QUEUED);
      return Arrays.equals(status, OK) ? OK : status;
    }
    return mayBeExec && in.peek((byte) '*') ? results(in, pushes) : super.protocolRead(in, pushes);
  }

  /** EXEC's reply holds a whole reply for each command. */
  private @Nullable List<@Nullable Object> results(RedisInputStream in, PushConsumerChain pushes) {
    in.readByte();
    int count = in.readIntCrLf();
    List<@Nullable Object> results = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      try {
        results.add(protocolRead(in, pushes));
      } catch (JedisDataException e) {
        results.add(e);
      }
    }
    return count < 0 ? null : results;
  }
}
