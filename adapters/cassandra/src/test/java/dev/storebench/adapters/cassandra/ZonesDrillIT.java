package dev.storebench.adapters.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.DrillException;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Procedures;
import dev.storebench.adapters.api.Procedures.Moved;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Zones;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.DrillContract;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A node in each of two zones. A third takes the place of the first. No packet is delayed. */
@Tag("long")
@Timeout(600)
@SuppressWarnings("NullAway.Init") // JUnit sets the folder.
class ZonesDrillIT extends DrillContract {
  private static final Layout LAYOUT =
      new Layout(List.of("a"), Set.of(Operation.READ, Operation.INSERT), false, Scope.OWN);

  private @TempDir Path folder;

  @Override
  protected Adapter adapter() {
    return new Hasty();
  }

  @Override
  protected StoreSettings settings() {
    return Hasty.PAIR
        .withZones(new Zones(List.of("near-1", "far"), "near-1", Duration.ofMillis(30)))
        .withDrills(List.of(Drill.ADD_NODE));
  }

  @Override
  protected void after(Drill drill, @Nullable Moved moved, Nodes running, Store store)
      throws Exception {
    assertThat(store.describe().copies()).isEqualTo(2);
    assertThat(store.describe().settings())
        .contains(
            new Profile.Setting("replication", "{class=NetworkTopologyStrategy, far=1, near-1=1}"),
            new Profile.Setting("nodes connected", "3 of 3 in far, near-1"));

    List<Node> nodes = running.deployment().nodes();
    Procedures procedures = running.deployment().procedures();
    assertThatThrownBy(() -> procedures.removeNode(nodes.get(1), running.operator()))
        .isInstanceOf(DrillException.class)
        .hasMessageContaining("Not enough live nodes to maintain replication factor");
    assertThat(procedures.removeNode(nodes.get(0), running.operator()).bytes()).isPositive();
    running.await("being in step", running.deployment()::inStep);
    assertThat(store.usage()).hasSize(2);

    backupHoldsTheTablesOfStatements(running);
    onlyAMajorityNeedsTheFarZone(running, nodes.get(1));
    farZoneCoordinatesWhenTheNearOneIsDead(running, nodes.get(2), store);
  }

  private void backupHoldsTheTablesOfStatements(Nodes running) throws Exception {
    try (Store own = open(settings(), running)) {
      own.create();
      Script script = new Script(own).setUp(Resources.text("own-tables.cql"));
      script.run("UPDATE hits SET n = n + 7 WHERE id = 1");
      script.run("INSERT INTO people (id, name, age) VALUES (1, 'Ada', 36)");
    }
    Path backup = Files.createDirectory(folder.resolve("backup"));
    running.deployment().procedures().backUp(backup, running.operator());

    Hasty restoring =
        new Hasty() {
          @Override
          public Deployment prepare(StoreSettings settings, Site site) throws IOException {
            return restore(settings, site, backup, null).deployment();
          }
        };
    try (Nodes fresh = Nodes.start(restoring, settings(), folder)) {
      fresh.deployment().procedures().fill(backup, fresh.operator());
      try (Store restored = open(Restoration.settings(settings()), fresh)) {
        Script script = new Script(restored);
        assertThat(script.column("SELECT n FROM hits")).map(String::valueOf).containsExactly("7");
        assertThat(script.column("SELECT name FROM people WHERE age = 36")).containsExactly("Ada");
        assertThat(script.column("SELECT name FROM people WHERE name = 'Ada'")).hasSize(1);
      }
    }
  }

  private void onlyAMajorityNeedsTheFarZone(Nodes running, Node far) throws Exception {
    Requests requests = new Requests(LAYOUT);
    Request write = requests.insert("user1", "one");
    StoreSettings one =
        settings().withReplication(settings().replication().with(Acknowledge.ONE, ReadFrom.ANY));
    StoreSettings localQuorum =
        settings().withClient(Map.of(ClientKeys.LOCAL_DATACENTER, "near-1"));
    try (Store byOne = open(one, running);
        Store byLocalQuorum = open(localQuorum, running);
        Store byQuorum = open(settings(), running)) {
      for (Store each : List.of(byOne, byLocalQuorum, byQuorum)) {
        each.insert(write);
        assertThat(Answer.to(requests.read("user1"), each)).hasSize(1);
      }
      assertThat(byLocalQuorum.describe().copies()).isEqualTo(1);
      running.signal(far, "STOP");
      try {
        for (Store each : List.of(byOne, byLocalQuorum)) {
          each.insert(write);
          assertThat(Answer.to(requests.read("user1"), each)).hasSize(1);
        }
        assertThatThrownBy(() -> byQuorum.insert(write)).isInstanceOf(StoreException.class);
      } finally {
        running.signal(far, "CONT");
      }
    }
  }

  private static void farZoneCoordinatesWhenTheNearOneIsDead(Nodes running, Node near, Store store)
      throws Exception {
    running.kill(near);
    running.await("an answer from afar", () -> catchThrowable(store::namespaces) == null);
    running.launch(near);
    running.await("being in step", running.deployment()::inStep);
  }

  private Store open(StoreSettings settings, Nodes on) throws StoreException {
    String url = on.deployment().url();
    return adapter()
        .open(new Target(settings, url, "storebench_own", LAYOUT, 1, Duration.ofSeconds(10)));
  }
}
