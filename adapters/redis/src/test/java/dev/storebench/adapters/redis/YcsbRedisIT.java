package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.YcsbContract;
import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class YcsbRedisIT extends YcsbContract {
  @TempDir static Path folder;
  private static OwnServer server;

  @BeforeEach
  void startOnce() throws Exception {
    if (server == null) {
      server = OwnServer.start(StoreSettings.of("redis").withDurability(Durability.ASYNC), folder);
      server.admin().configSet("requirepass", "hunter2 @");
    }
    server.admin().flushAll();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Override
  protected Adapter adapter() {
    return new RedisAdapter();
  }

  @Override
  protected Map<String, String> properties() {
    int port = URI.create(server.nodes().deployment().url()).getPort();
    return Map.of(
        "redis.host", "127.0.0.1", "redis.port", "" + port, "redis.password", "hunter2 @");
  }

  @Override
  protected Writes writes() {
    return Writes.WRITES_BOTH;
  }

  @Override
  protected List<Map.Entry<String, String>> mistakes() {
    return List.of(
        Map.entry("redis.host", ":hunter2@127.0.0.1"),
        Map.entry("redis.host", "127.0.0.1:6379"),
        Map.entry("redis.port", "65536"),
        Map.entry("redis.cluster", "yes"),
        Map.entry("redis.timeout", "2s"));
  }

  @Override
  protected void plant(String table, Map<String, Map<String, String>> records) {
    records.forEach(
        (key, fields) -> {
          server.admin().hset(key, fields);
          server.admin().zadd("_indices", key.hashCode(), key);
        });
  }

  @Override
  protected Map<String, String> dig(String table, String key) {
    return server.admin().hgetAll(key);
  }

  @Test
  void theIndexHoldsJavasHashCodesAndScansFollowThem() throws Exception {
    List<String> keys = List.of("user6284781860667377211", "user8517097267634966620", "user1");
    try (Store store = open("t", Map.of())) {
      store.insert(REQUESTS.insert(keys.get(0), "a", "b", "c"));
      store.load(keys.stream().skip(1).map(key -> REQUESTS.insert(key, "a", "b", "c")).toList());
      List<String> byHash = keys.stream().sorted(Comparator.comparing(String::hashCode)).toList();
      assertThat(Answer.to(REQUESTS.scan(byHash.get(0), 9), store))
          .map(Answer.Found::key)
          .isEqualTo(byHash);
    }
    for (String key : keys) {
      assertThat(server.admin().zscore("_indices", key)).isEqualTo((double) key.hashCode());
    }
    assertThat(server.admin().dbSize()).isEqualTo(4);
  }

  @Test
  void theProfileHasTheServersPromiseAndTheGivenTimeout() throws Exception {
    try (Store store = open("t", Map.of("redis.timeout", "23456"))) {
      assertThat(store.describe().durability()).isEqualTo(Durability.ASYNC);
      assertThat(store.describe().settings())
          .contains(new Profile.Setting("client timeout", "23456 ms"));
    }
  }

  @Test
  void aWrongPasswordFailsTheOpeningAndIsNotShown() {
    assertThatThrownBy(() -> open("t", Map.of("redis.password", "hunter2")))
        .isInstanceOf(StoreException.class)
        .hasMessageNotContaining("hunter2");
  }
}
