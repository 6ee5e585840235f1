package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Nodes;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import redis.clients.jedis.Jedis;

/** A real server of a test's own, and a connection from which to watch it. */
record OwnServer(StoreSettings settings, Nodes nodes, Jedis admin) implements AutoCloseable {
  static OwnServer start(StoreSettings settings, Path folder) throws Exception {
    Nodes nodes = Nodes.start(new RedisRecipe(), settings, folder);
    int port = URI.create(nodes.deployment().url()).getPort();
    return new OwnServer(settings, nodes, new Jedis("127.0.0.1", port, 30_000));
  }

  Target target(Layout layout) {
    String url = nodes.deployment().url();
    return new Target(settings, url, "storebench_t", layout, 1, Duration.ofSeconds(30));
  }

  Store open(Layout layout) throws StoreException {
    return new RedisAdapter().open(target(layout));
  }

  @Override
  public void close() {
    admin.close();
    nodes.close();
  }
}
