package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import redis.clients.jedis.CommandArguments;

/** A command of any name, whose first key may be anywhere. */
final class Call extends CommandArguments {
  private final boolean keyless;
  private final byte[] routingKey;

  /** The place of the first key is negative if there is none. Then any shard may answer. */
  Call(List<byte[]> words, int firstKey) {
    super(() -> words.get(0));
    for (int i = 1; i < words.size(); i++) {
      add(words.get(i));
    }
    keyless = firstKey < 0;
    routingKey =
        keyless
            ? Integer.toString(ThreadLocalRandom.current().nextInt()).getBytes(UTF_8)
            : words.get(firstKey);
  }

  byte[] routingKey() {
    return routingKey;
  }

  @Override
  public boolean isKeyless() {
    return keyless;
  }
}
