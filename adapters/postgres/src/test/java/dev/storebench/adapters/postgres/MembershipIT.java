package dev.storebench.adapters.postgres;

import static dev.storebench.adapters.postgres.PatroniDrillsIT.ask;
import static dev.storebench.adapters.postgres.Server.LAYOUT;
import static dev.storebench.adapters.postgres.Server.PATIENT;
import static dev.storebench.adapters.postgres.Server.REQUESTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Operator;
import dev.storebench.adapters.api.Procedures;
import dev.storebench.adapters.api.Recipe.Deployment;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Zones;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Nodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Drills and failures in one another's wake, on a cluster in two zones. */
@Tag("long")
@Timeout(600)
@EnabledOnOs(OS.LINUX)
class MembershipIT {
  private static final StoreSettings SETTINGS =
      Server.HOSTED
          .withMemory(128 << 20)
          .withReplication(
              new Replication(
                  "patroni", 2, null, Acknowledge.MAJORITY, ReadFrom.ANY, Duration.ofSeconds(5)))
          .withZones(new Zones(List.of("near", "far"), "near", Duration.ofMillis(30)))
          .withDrills(List.of(Drill.POINT_IN_TIME, Drill.ADD_NODE, Drill.REMOVE_NODE));

  @TempDir Path folder;
  @TempDir Path backup;
  @TempDir Path restored;
  private Nodes nodes;
  private Deployment cluster;

  @Test
  void clusterAndItsLogOutlastLostNodesAndALostEtcd() throws Exception {
    Instant until;
    try (Nodes started = Nodes.start(new PostgresRecipe(), SETTINGS, folder);
        Store store = open(started)) {
      nodes = started;
      cluster = nodes.deployment();
      Procedures procedures = cluster.procedures();
      Operator operator = nodes.operator();
      Node first = cluster.nodes().get(0);
      Node added = cluster.spares().get(0);
      assertThat(Files.readString(added.folder().resolve("patroni.yml"))).contains("zone: 'near'");
      store.create();
      store.settle();
      procedures.backUp(backup, operator);
      Node standby = cluster.nodes().get(1);
      assertThatThrownBy(() -> procedures.switchover(standby, operator))
          .hasMessage("postgres-2 is no longer the primary");
      nodes.kill(standby);
      assertThatThrownBy(() -> procedures.switchover(first, operator))
          .hasMessageContaining("412: switchover is not possible");
      nodes.launch(standby);
      nodes.await("being in step", cluster::inStep);

      procedures.addNode(operator);
      Server.eventually("the new node is read from", () -> readers(store).contains(added));
      assertThat(readers(store)).containsExactly(first, added);
      wipeAndRelaunch(added);

      write(store, "first");
      nodes.wipe(first);
      nodes.await("a failover", () -> !cluster.leaders().isEmpty());
      nodes.launch(first);
      nodes.await("being in step", cluster::inStep);
      write(store, "second");

      Node etcd = cluster.services().get(0);
      nodes.kill(etcd);
      assertThat(cluster.serves(etcd)).isFalse();
      nodes.launch(etcd);
      nodes.await("etcd", () -> cluster.serves(etcd));
      nodes.await("being in step", cluster::inStep);

      Node leader = cluster.leaders().get(0);
      procedures.removeNode(leader, operator);
      assertThat(cluster.nodes()).hasSize(2).doesNotContain(leader);
      nodes.await("being in step", cluster::inStep);
      write(store, "third");
      until = Instant.now();
      write(store, "late");
      procedures.addLog(backup, operator);
    }
    try (Nodes fresh = RestoredNodes.start(SETTINGS, backup, until, restored);
        Connection connection = DriverManager.getConnection(fresh.deployment().url())) {
      assertThat(Client.column(connection, "SELECT \"$key\" FROM storebench_m"))
          .containsExactlyInAnyOrder("first", "second", "third");
    }
  }

  private void wipeAndRelaunch(Node node) throws Exception {
    nodes.wipe(node);
    nodes.launch(node);
    nodes.await("a new clone", () -> cluster.serves(node) && cluster.inStep());
  }

  private List<Node> readers(Store store) throws Exception {
    for (int i = 0; i < 6; i++) {
      Answer.to(REQUESTS.scan("a", 1), store);
    }
    List<Node> readers = new ArrayList<>();
    for (Node node : cluster.nodes()) {
      if (ask(cluster, node, "SELECT query FROM pg_stat_activity").stream()
          .anyMatch(query -> query.contains("\"$key\" >="))) {
        readers.add(node);
      }
    }
    return readers;
  }

  private static void write(Store store, String key) throws Exception {
    store.insert(REQUESTS.insert(key, "1"));
  }

  private static Store open(Nodes on) throws Exception {
    String url = on.deployment().url();
    return new PostgresAdapter()
        .open(new Target(SETTINGS, url, "storebench_m", LAYOUT, 2, PATIENT));
  }
}
