package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.api.YcsbProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** YCSB's binding {@code redis}. Like YCSB it has no use for the table's name. */
final class YcsbRedis implements YcsbBinding {
  private static final String HOST = "redis.host";
  private static final String PORT = "redis.port";
  private static final String PASSWORD = "redis.password";
  private static final String CLUSTER = "redis.cluster";
  private static final String TIMEOUT = "redis.timeout";

  @Override
  public List<String> names() {
    return List.of("redis");
  }

  @Override
  public Set<String> properties() {
    return Set.of(HOST, PORT, PASSWORD, CLUSTER, TIMEOUT);
  }

  @Override
  public Access read(Map<String, String> properties) {
    YcsbProperties given = new YcsbProperties(properties);
    Url.Kind kind = given.flag(CLUSTER, false) ? Url.Kind.CLUSTER : Url.Kind.SERVER;
    String host = YcsbProperties.host(HOST, given.text(HOST).orElse("localhost"));
    String url = kind.scheme() + host + ":" + given.number(PORT, 1, 65535).orElse(6379);
    given.millis(TIMEOUT);
    if (given.text("table").filter(name -> !name.equals("usertable")).isPresent()) {
      given.ignore("table", "as in YCSB, all records share one Redis database");
    }
    return new Access(
        StoreSettings.of("redis").at(url, null, given.verbatim(PASSWORD)), url, given.warnings());
  }

  @Override
  public Store open(Target target, String table, Map<String, String> properties)
      throws StoreException {
    Duration timeout = new YcsbProperties(properties).millis(TIMEOUT).orElse(target.timeout());
    return YcsbHashes.open(target.with(target.connections(), timeout));
  }
}
