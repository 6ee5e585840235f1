package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every topology of a recipe must do. Extend it once for each. The cluster is started once for
 * the class, and every test, yours too, must leave it in step.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@SuppressWarnings("NullAway.Init") // Set before the first test.
public abstract class ClusterContract {
  private static final Layout LAYOUT =
      new Layout(List.of("field0"), Set.of(Operation.READ, Operation.INSERT));
  private static final int KEYS = 50;

  private final Requests requests = new Requests(LAYOUT);
  private final List<String> acknowledged = new ArrayList<>();
  private Nodes nodes;
  private Store store;
  private int written;

  /** The adapter under test. */
  protected abstract Adapter adapter();

  /** The cluster to start. Its writes must go on without one node, and survive its loss. */
  protected abstract StoreSettings settings();

  /** The running cluster. */
  protected final Nodes nodes() {
    return nodes;
  }

  @BeforeAll
  final void startCluster(@TempDir Path folder) throws Exception {
    adapter().check(settings());
    nodes = Nodes.start(adapter().recipe().orElseThrow(), settings(), folder);
    String url = nodes.deployment().url();
    store =
        adapter()
            .open(new Target(settings(), url, "storebench_c", LAYOUT, 4, Duration.ofSeconds(2)));
    store.create();
  }

  @AfterAll
  final void stopCluster() {
    if (store != null) {
      store.close();
    }
    if (nodes != null) {
      nodes.close();
    }
  }

  @Test
  final void clusterStatesItsCopiesAndItsTimers() throws Exception {
    Replication asked = settings().replication();

    assertThat(nodes.deployment().nodes()).hasSize(asked.nodes());
    assertThat(store.describe().copies()).isEqualTo(asked.acknowledge().of(asked.copies()));
    assertThat(nodes.deployment().timers()).isNotEmpty().noneMatch(timer -> timer.value() == null);
  }

  @Test
  final void openStoreFollowsAFailoverAndTheWipedLeaderCatchesUp() throws Exception {
    Recipe.Deployment deployment = nodes.deployment();
    insertMore();
    nodes.await("being in step", deployment::inStep);
    List<Node> leaders = deployment.leaders();
    Node struck = leaders.get(0);
    boolean givesSizes = !store.usage().isEmpty();
    if (givesSizes) {
      nodes.await("every node's size", () -> nodesWithFigures() == deployment.nodes().size());
    }
    Instant struckAt = Instant.now();

    nodes.wipe(struck);
    assertThat(deployment.serves(struck)).isFalse();
    assertThat(deployment.inStep()).isFalse();
    insertMore();
    if (givesSizes) {
      nodes.await("the others' sizes", () -> nodesWithFigures() == deployment.nodes().size() - 1);
    }
    if (leaders.size() < deployment.nodes().size()) {
      nodes.await("a new leader", () -> ledWithout(struck, leaders.size()));
      Node heir = deployment.leaders().stream().filter(n -> !leaders.contains(n)).toList().get(0);
      assertThat(promotions(heir)).last().matches(at -> at.isAfter(struckAt));
      assertThat(promotions(heir)).last().matches(at -> at.isBefore(Instant.now()));
    }
    nodes.launch(struck);
    nodes.await("being in step", deployment::inStep);

    assertThat(deployment.serves(struck)).isTrue();
    for (String key : acknowledged) {
      assertThat(read(key)).as(key).hasSize(1);
    }
  }

  private long nodesWithFigures() {
    try {
      return store.usage().stream().filter(node -> !node.figures().isEmpty()).count();
    } catch (StoreException e) {
      return 0;
    }
  }

  private boolean ledWithout(Node struck, int count) {
    List<Node> leaders = nodes.deployment().leaders();
    return leaders.size() == count && !leaders.contains(struck);
  }

  private List<Instant> promotions(Node node) throws IOException {
    Recipe recipe = adapter().recipe().orElseThrow();
    return nodes.log(node).lines().flatMap(line -> recipe.promotion(line).stream()).toList();
  }

  /** Returns once so many writes in a row were acknowledged that every shard must take them. */
  private void insertMore() throws IOException, InterruptedException {
    nodes.await(
        "writing",
        () -> {
          try {
            if (store.pipelines(Operation.INSERT) && !insertTogether()) {
              return false;
            }
            for (int i = 0; i < KEYS; i++) {
              String key = "user" + written++;
              store.insert(requests.insert(key, "value"));
              acknowledged.add(key);
            }
            return true;
          } catch (StoreException e) {
            return false;
          }
        });
  }

  /** Whether all of one pipeline's writes were acknowledged. */
  private boolean insertTogether() {
    List<Request> inserts =
        Stream.generate(() -> requests.insert("user" + written++, "value")).limit(KEYS).toList();
    List<Sent> ends = Sent.through(store, inserts);
    for (int i = 0; i < KEYS; i++) {
      if (ends.get(i).error() == null) {
        acknowledged.add(inserts.get(i).key().toString());
      }
    }
    return ends.stream().allMatch(end -> end.error() == null);
  }

  /** A connection that the failover broke may fail one more request. */
  private List<Answer.Found> read(String key) throws IOException, InterruptedException {
    List<Answer.Found> found = new ArrayList<>();
    nodes.await(
        "reading",
        () -> {
          try {
            found.addAll(Answer.to(requests.read(key), store));
            return true;
          } catch (StoreException e) {
            return false;
          }
        });
    return found;
  }
}
