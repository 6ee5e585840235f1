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
import dev.storebench.adapters.testkit.DrillContract;
import dev.storebench.adapters.testkit.Nodes;
import java.time.Duration;
import java.util.List;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;

/** One shard of two members gets a second, and loses it again. */
@Tag("long")
@Timeout(300)
class ShardedDrillIT extends DrillContract {
  private long onSecondShard;

  @Override
  protected Adapter adapter() {
    return new MongoAdapter();
  }

  @Override
  protected StoreSettings settings() {
    return Mongod.cluster(new Replication("sharded", 2, 2, null, null, Duration.ofSeconds(5)))
        .withDrills(List.of(Drill.SWITCHOVER, Drill.ADD_NODE, Drill.BACKUP, Drill.REMOVE_NODE));
  }

  @Override
  protected void after(Drill drill, @Nullable Moved moved, Nodes running, Store store)
      throws Exception {
    Deployment deployment = running.deployment();
    Node router = deployment.services().get(1);
    if (drill == Drill.SWITCHOVER) {
      Document sharding = Document.parse("{shardCollection: 'storebench.b', key: {_id: 'hashed'}}");
      Direct.ask(router, "admin", admin -> admin.runCommand(sharding));
      Direct.ask(router, "storebench", data -> Ballast.load(data, "b"));
    }
    if (drill == Drill.ADD_NODE) {
      onSecondShard = Direct.count(deployment.leaders().get(1), "b");
      assertThat(onSecondShard).isBetween(2800L, 3200L);
      assertThat(Direct.count(deployment.leaders().get(0), "b"))
          .isEqualTo(Ballast.DOCUMENTS - onSecondShard);
    }
    if (moved != null) {
      long others = Direct.count(router, "storebench_d");
      long bytes = onSecondShard * Ballast.BYTES;
      assertThat(moved.items()).isBetween(onSecondShard + 1, onSecondShard + others);
      assertThat(moved.bytes()).isBetween(bytes, bytes + 200 * others);
      assertThat(Direct.count(router, "b")).isEqualTo(Ballast.DOCUMENTS);
    }
    Mongod.assertUsageOfEachNode(store, deployment);
  }
}
