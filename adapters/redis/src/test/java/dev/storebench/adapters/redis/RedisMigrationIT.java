package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Procedures.Moved;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Zones;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import dev.storebench.adapters.testkit.Sent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slots that move under every kind of request. */
class RedisMigrationIT {
  private static final int RECORDS = 3000;
  private static final Layout LAYOUT =
      new Layout(List.of("a"), EnumSet.allOf(Operation.class), true);
  private static final StoreSettings SETTINGS =
      RedisTopologyContract.small(Replication.of(RedisRecipe.CLUSTER))
          .withZones(new Zones(List.of("a", "b", "c"), "a", Duration.ofMillis(30)))
          .withDrills(List.of(Drill.ADD_NODE));

  private final Requests requests = new Requests(LAYOUT);

  @Test
  void noRequestFailsAndTheMovedKeysAreCounted(@TempDir Path folder) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Nodes nodes = Nodes.start(new RedisRecipe(), SETTINGS, folder);
        Store store = open(nodes, LAYOUT);
        Store own = open(nodes, Commands.layout(Scope.OWN))) {
      Recipe.Deployment cluster = nodes.deployment();
      assertThat(cluster.leaders())
          .map(Node::name)
          .containsExactly("redis-1", "redis-3", "redis-5");
      store.create();
      store.load(IntStream.range(0, RECORDS).mapToObj(i -> requests.insert(key(i), "v")).toList());

      Moved added = cluster.procedures().addNode(nodes.operator());
      assertThat(added.items())
          .isEqualTo(RedisDrillContract.keysOn(cluster.leaders().get(3)))
          .isCloseTo(RECORDS / 4L, withinPercentage(10));

      AtomicBoolean moving = new AtomicBoolean(true);
      Future<Integer> written = threads.submit(() -> useRecords(store, moving));
      Future<Integer> counted = threads.submit(() -> usePairs(own.statements(), moving));
      try {
        // The shard that has the index goes, until one is left.
        for (int i = 0; i < 3; i++) {
          cluster.procedures().removeNode(holderOfIndex(cluster), nodes.operator());
          nodes.await("being in step", cluster::inStep);
        }
      } finally {
        moving.set(false);
      }

      assertThat(cluster.nodes()).hasSize(2);
      assertThat(counted.get()).isPositive();
      assertThat(Answer.to(requests.scan("k", Integer.MAX_VALUE), store)).hasSize(written.get());
    } finally {
      threads.shutdown();
    }
  }

  /** Scripts, WAIT, pipelines and the index. Returns how many records there are. */
  private int useRecords(Store store, AtomicBoolean moving) throws Exception {
    int next = RECORDS;
    while (moving.get()) {
      store.insert(requests.insert(key(next++), "v"));
      int from = next * 31 % (RECORDS - 20);
      List<Request> updates =
          IntStream.range(from, from + 20).mapToObj(i -> requests.update(key(i), 0, "w")).toList();
      assertThat(Sent.through(store, updates)).extracting(Sent::outcome).containsOnly("ok");
      assertThat(Answer.to(requests.scan(key(from), 20), store))
          .isEqualTo(
              IntStream.range(from, from + 20)
                  .mapToObj(i -> RedisTopologyContract.found(key(i), "w"))
                  .toList());
    }
    return next;
  }

  /** Transactions on two keys of a slot, each of which must run once. Returns how many ran. */
  private static int usePairs(Statements statements, AtomicBoolean moving) throws Exception {
    int count = 0;
    for (; moving.get(); count++) {
      String tag = "t" + count % 500;
      List<Bound> both =
          List.of(Commands.bound("INCR {:tag}a", tag), Commands.bound("INCR {:tag}b", tag));
      assertThat(statements.together(both, true))
          .flatMap(Commands::column)
          .containsOnly(count / 500 + 1L);
    }
    return count;
  }

  private static Node holderOfIndex(Recipe.Deployment cluster) {
    return cluster.leaders().stream()
        .filter(node -> !RedisTopologyContract.on(node, s -> s.keys("*::index")).isEmpty())
        .findAny()
        .orElseThrow();
  }

  private static String key(int number) {
    return "k%06d".formatted(number);
  }

  private static Store open(Nodes nodes, Layout layout) throws StoreException {
    String url = nodes.deployment().url();
    return new RedisAdapter()
        .open(new Target(SETTINGS, url, "storebench_m", layout, 2, RedisTopologyContract.PATIENT));
  }
}
