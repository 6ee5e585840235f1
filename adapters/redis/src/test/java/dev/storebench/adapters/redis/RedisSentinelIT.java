package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe.Deployment;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

class RedisSentinelIT extends RedisTopologyContract {
  @Override
  protected StoreSettings settings() {
    return small(Replication.of(RedisRecipe.SENTINEL));
  }

  @Test
  void failureTimeoutSetsBothOfTheSentinelsTimers() {
    assertThat(nodes().deployment().timers())
        .containsExactly(
            new Profile.Setting("down-after-milliseconds", "2000"),
            new Profile.Setting("failover-timeout", "12000"));
  }

  @Test
  void transactionThatAReplicaRefusesIsFailedThoughWaitFailsToo() throws Exception {
    List<Node> replicas = new ArrayList<>(nodes().deployment().nodes());
    replicas.removeAll(nodes().deployment().leaders());
    String url = "redis://127.0.0.1:" + port(replicas.get(0));
    Target target =
        new Target(settings(), url, "storebench_r", Commands.layout(Scope.OWN), 1, PATIENT);
    try (Store store = adapter().open(target)) {
      assertThatThrownBy(() -> store.statements().together(Commands.batch("INCR n"), true))
          .isInstanceOfSatisfying(
              StoreException.class,
              error -> {
                assertThat(error.errorClass()).isEqualTo("read-only");
                assertThat(error.mayHaveTakenEffect()).isFalse();
              });
    }
  }

  @Test
  void unknownMasterNameIsNamedAsTheCause() {
    StoreSettings own = StoreSettings.of("redis").at(nodes().deployment().url() + "x", null, null);
    assertThatThrownBy(() -> open(own, LAYOUT, PATIENT))
        .hasMessageContainingAll("no Sentinel names the primary", "No such master");
  }

  @Test
  void sentinelsHaveALoginOfTheirOwn() throws Exception {
    for (HostAndPort address : Url.parse(nodes().deployment().url()).hosts()) {
      try (Jedis sentinel = new Jedis(address)) {
        sentinel.aclSetUser("watcher", "on", ">right", "+@all", "&*");
      }
    }
    open(watcher("right"), LAYOUT, PATIENT).insert(requests.insert("k", "v"));
    assertThatThrownBy(() -> open(watcher("hunter2"), LAYOUT, PATIENT))
        .hasMessageContainingAll("wrong password", "sentinel-password")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void sentinelThatMissedAFailoverDoesNotLeadTheClientBack() throws Exception {
    Deployment deployment = nodes().deployment();
    Url url = Url.parse(deployment.url());
    Node old = deployment.leaders().get(0);
    List<Node> others = deployment.nodes().stream().filter(node -> !node.equals(old)).toList();
    try (Directory directory = Directory.open(url, Endpoint.of(deployment.url(), settings()))) {
      nodes().kill(old);
      nodes().await("the switch", () -> primaryPort(directory) != port(old));
      int heir = primaryPort(directory);
      nodes().await("the end of the failover", () -> others.stream().allMatch(this::knowsALeader));
      // With the others dead, nobody can tell the old primary's Sentinel.
      others.forEach(nodes()::kill);
      nodes().launch(old);
      nodes().await("the old primary", () -> deployment.serves(old));
      assertThat(deployment.leaders()).containsExactly(old);
      try (Jedis sentinel = new Jedis(url.hosts().get(deployment.nodes().indexOf(old)))) {
        nodes().await("the subscription", () -> sentinel.clientList().contains(" sub=2 "));
      }
      assertThat(primaryPort(directory)).isEqualTo(heir);
    } finally {
      nodes().restart();
    }
  }

  private boolean knowsALeader(Node node) {
    List<Node> all = nodes().deployment().nodes();
    try (Jedis sentinel =
        new Jedis(Url.parse(nodes().deployment().url()).hosts().get(all.indexOf(node)))) {
      return "master".equals(sentinel.sentinelMaster("storebench").get("flags"));
    }
  }

  private StoreSettings watcher(String password) {
    return StoreSettings.of("redis")
        .at(nodes().deployment().url(), null, null)
        .withClient(Map.of("sentinel-user", "watcher", "sentinel-password", password));
  }

  private static int primaryPort(Directory directory) {
    return directory.map().primaries().get(0).getPort();
  }
}
