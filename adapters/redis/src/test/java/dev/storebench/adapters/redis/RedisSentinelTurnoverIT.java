package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Procedures;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class RedisSentinelTurnoverIT {
  @Test
  void clientOutlastsAllTheNodesThatItBeganWith(@TempDir Path folder) throws Exception {
    StoreSettings settings =
        RedisTopologyContract.small(Replication.of(RedisRecipe.SENTINEL))
            .withDrills(List.of(Drill.ADD_NODE, Drill.ADD_NODE));
    Requests requests = new Requests(RedisTopologyContract.LAYOUT);
    try (Nodes nodes = Nodes.start(new RedisRecipe(), settings, folder);
        Store store =
            new RedisAdapter()
                .open(
                    new Target(
                        settings,
                        nodes.deployment().url(),
                        "storebench_t",
                        requests.layout(),
                        2,
                        RedisTopologyContract.PATIENT))) {
      Recipe.Deployment deployment = nodes.deployment();
      Procedures procedures = deployment.procedures();
      List<Node> first = deployment.nodes();
      store.insert(requests.insert("early", "v"));

      assertThat(procedures.addNode(nodes.operator()).items()).isOne();
      procedures.addNode(nodes.operator());
      for (Node node : first) {
        nodes.await("being in step", deployment::inStep);
        procedures.removeNode(node, nodes.operator());
      }
      nodes.await("being in step", deployment::inStep);
      procedures.relieve(deployment.leaders().get(0), nodes.operator());

      RedisDrillContract.awaitUsageOfJustTheMembers(nodes, store);
      store.insert(requests.insert("late", "v"));
      assertThat(Answer.to(requests.read("early"), store)).hasSize(1);
      assertThat(deployment.nodes()).map(Node::name).containsExactly("redis-4", "redis-5");
    }
  }
}
