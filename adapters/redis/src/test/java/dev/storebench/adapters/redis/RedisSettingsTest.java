package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisSettingsTest {
  private final RedisAdapter adapter = new RedisAdapter();

  @ParameterizedTest
  @CsvSource({
    "redis://cache_1, cache_1:6379",
    "REDISS://me:p@ss/w%rd@db.example:6380/2?protocol=3, db.example:6380",
    "redis://:hunter2@[::1]:7000/, [::1]:7000"
  })
  void urlIsShownAsHostAndPort(String url, String shown) {
    assertThat(adapter.accepts(url)).isTrue();
    assertThat(Endpoint.of(url, StoreSettings.of("redis"))).hasToString(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "redis-sentinel://:p/w@a,b:5/main/2 | SENTINEL | [a:26379, b:5] | main | 2 | false",
        "rediss-sentinel://a/main?protocol=3 | SENTINEL | [a:26379] | main | 0 | true",
        "Rediss-Cluster://me:x@a,[::1]:7000/ | CLUSTER | [a:6379, [::1]:7000] | '' | 0 | true"
      })
  void urlOfAClusterHasSeveralHosts(
      String text, Url.Kind kind, String hosts, String master, int database, boolean tls) {
    Url url = Url.parse(text);
    assertThat(adapter.accepts(text)).isTrue();
    assertThat(url)
        .extracting(Url::kind, u -> u.hosts().toString(), Url::master, Url::database, Url::tls)
        .containsExactly(kind, hosts, master, database, tls);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis://:hunter2@",
        "redis://:hunter2@h:70000",
        "redis://:hunter2@h/x",
        "redis://:hunter2@a,b",
        "redis-sentinel://:hunter2@a,b",
        "redis-sentinel://:hunter2@a,/main",
        "redis-cluster://:hunter2@a,b/1"
      })
  void badUrlIsRefusedWithoutItsPassword(String url) {
    SettingException error = refusal(url, Map.of(), Map.of());
    assertThat(error.key()).isEqualTo("url");
    assertThat(error).hasMessageNotContaining("hunter2").hasNoCause();
  }

  @Test
  void directivesCannotMoveTheServerOrAddALine() {
    assertThat(refusal(null, Map.of("Bind", "::1"), Map.of()))
        .hasMessageContaining("cannot be set");
    assertThat(refusal(null, Map.of("hz", "10\nport 1"), Map.of()))
        .hasMessageContaining("one line");
    assertThat(refusal(null, Map.of("port 1", ""), Map.of())).hasMessageContaining("no directive");
  }

  @Test
  void usersServerIsNeverReconfigured() {
    assertThat(refusal("redis://db", Map.of("hz", "20"), Map.of()).key()).isEqualTo("server");
  }

  @Test
  void unknownClientKeyIsRefused() {
    assertThat(refusal(null, Map.of(), Map.of("protocl", "3"))).hasMessageContaining("protocol");
  }

  @Test
  void sentinelLoginNeedsSentinelsAndAPassword() {
    assertThat(refusal("redis://db", Map.of(), Map.of("sentinel-password", "hunter2")))
        .hasMessageContaining("redis-sentinel://")
        .hasMessageNotContaining("hunter2");
    assertThat(refusal("redis-sentinel://s/main", Map.of(), Map.of("sentinel-user", "me")))
        .hasMessageContaining("needs a sentinel-password");
  }

  @ParameterizedTest
  @CsvSource({"7, 2", "6, 3", "6, 6"})
  void clusterNeedsThreeWholeShards(int nodes, int replicas) {
    assertThat(refusal(null, new Replication("cluster", nodes, replicas, null, null, null)))
        .hasMessageContaining("multiple of %d from %d up", replicas, 3 * replicas);
  }

  @Test
  void noReadAsksSeveralCopies() {
    Replication sentinel = Replication.of(RedisRecipe.SENTINEL);
    assertThat(refusal(null, sentinel.with(Acknowledge.ONE, ReadFrom.MAJORITY)))
        .hasMessageContaining("primary or any");
    assertThat(refusal("redis://db", Replication.SINGLE.with(Acknowledge.ONE, ReadFrom.ANY)))
        .hasMessageContaining("names one server");
  }

  @Test
  void failureTimeoutIsTheOnlyWayToTheTimer() {
    assertThat(refusal(null, Map.of("cluster-node-timeout", "5"), Map.of()))
        .hasMessageContaining("failure-timeout");
  }

  private SettingException refusal(String url, Replication replication) {
    StoreSettings settings =
        StoreSettings.of("redis").at(url, null, null).withReplication(replication);
    return catchThrowableOfType(SettingException.class, () -> adapter.check(settings));
  }

  private SettingException refusal(
      String url, Map<String, String> server, Map<String, String> client) {
    StoreSettings settings =
        new StoreSettings(
            "r",
            "redis",
            url,
            null,
            null,
            Durability.SYNC,
            1 << 30,
            server,
            client,
            null,
            null,
            null,
            Replication.SINGLE,
            null,
            null,
            List.of());
    return catchThrowableOfType(SettingException.class, () -> adapter.check(settings));
  }

  @Test
  void idleConnectionsAreReplacedOnlyOnAUsersOwnServer() {
    String url = "redis://localhost";
    StoreSettings started = StoreSettings.of("redis");

    assertThat(Endpoint.of(url, started).idleLimit()).isGreaterThan(Duration.ofDays(14));
    assertThat(Endpoint.of(url, started.at(url, null, null)).idleLimit()).hasSeconds(30);
  }
}
