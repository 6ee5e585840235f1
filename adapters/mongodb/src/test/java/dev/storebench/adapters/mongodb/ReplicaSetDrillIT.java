package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Procedures.Moved;
import dev.storebench.adapters.api.Recipe.Deployment;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Zones;
import dev.storebench.adapters.testkit.DrillContract;
import dev.storebench.adapters.testkit.Nodes;
import java.time.Duration;
import java.util.List;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class ReplicaSetDrillIT extends DrillContract {
  @Override
  protected Adapter adapter() {
    return new MongoAdapter();
  }

  @Override
  protected StoreSettings settings() {
    return Mongod.cluster(
            new Replication("replica-set", 2, null, null, null, Duration.ofSeconds(3)))
        .withZones(new Zones(List.of("a", "b"), "a", Duration.ofMillis(30)))
        .withDrills(List.of(Drill.BACKUP, Drill.ADD_NODE, Drill.SWITCHOVER, Drill.REMOVE_NODE));
  }

  @Override
  protected void after(Drill drill, @Nullable Moved moved, Nodes running, Store store)
      throws Exception {
    Deployment deployment = running.deployment();
    Node first = deployment.nodes().get(0);
    if (drill == Drill.BACKUP) {
      assertThat(deployment.leaders()).containsExactly(first);
      Direct.ask(first, "storebench", data -> Ballast.load(data, "ballast"));
    }
    if (drill == Drill.ADD_NODE) {
      long others = Direct.count(first, "storebench_d") + 50;
      long bytes = (long) Ballast.DOCUMENTS * Ballast.BYTES;
      assertThat(moved.items()).isBetween(Ballast.DOCUMENTS + 50L, Ballast.DOCUMENTS + others);
      assertThat(moved.bytes()).isBetween(bytes, bytes + 200 * others);
      assertThat(deployment.spares()).isEmpty();
      assertThat(deployment.nodes().stream().map(ReplicaSetDrillIT::zone))
          .containsExactly("a", "b", "a");
    }
    Mongod.assertUsageOfEachNode(store, deployment);
  }

  private static String zone(Node node) {
    return Direct.ask(node, "admin", admin -> admin.runCommand(new Document("hello", 1)))
        .getEmbedded(List.of("tags", "zone"), String.class);
  }
}
