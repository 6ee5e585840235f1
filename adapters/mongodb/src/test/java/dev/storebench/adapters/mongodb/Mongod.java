package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A real server for one test class, and the stores opened on it. */
final class Mongod implements AutoCloseable {
  static final StoreSettings HOSTED = StoreSettings.of("mongodb").withMemory(256L << 20);
  static final Duration PATIENT = Duration.ofSeconds(30);
  static final Requests REQUESTS =
      new Requests(new Layout(List.of("a", "b"), EnumSet.allOf(Operation.class), true));

  final Nodes nodes;
  private final List<Store> stores = new ArrayList<>();

  /** Starts the recipe's node, with further arguments that a suite could not give. */
  Mongod(StoreSettings settings, Path folder, String... arguments) throws Exception {
    nodes = Nodes.start(new Extended(new MongoRecipe(), List.of(arguments)), settings, folder);
  }

  /** Small members that stop without the usual wait. */
  static StoreSettings cluster(Replication replication) {
    return HOSTED
        .withReplication(replication)
        .withServer(Map.of("setParameter.shutdownTimeoutMillisForSignaledShutdown", "500"));
  }

  static StoreSettings at(String url) {
    return StoreSettings.of("mongodb").at(url, null, null);
  }

  String url() {
    return nodes.deployment().url();
  }

  String address() {
    return url().substring("mongodb://".length());
  }

  Store open(StoreSettings settings, String namespace, Duration timeout) throws StoreException {
    new MongoAdapter().check(settings);
    String url = requireNonNullElse(settings.url(), url());
    Store store =
        new MongoAdapter()
            .open(new Target(settings, url, namespace, REQUESTS.layout(), 4, timeout));
    stores.add(store);
    return store;
  }

  Store create(StoreSettings settings, String namespace) throws StoreException {
    Store store = open(settings, namespace, PATIENT);
    store.create();
    return store;
  }

  void closeStores() {
    stores.forEach(Store::close);
    stores.clear();
  }

  @Override
  public void close() {
    closeStores();
    nodes.close();
  }

  /** Asserts the error's class and outcome, and that its message is one line with these parts. */
  static void assertError(
      String errorClass, boolean unknown, ThrowingCallable call, String... parts) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            StoreException.class,
            e -> {
              assertThat(e.errorClass()).as(e.getMessage()).isEqualTo(errorClass);
              assertThat(e.mayHaveTakenEffect()).as(e.getMessage()).isEqualTo(unknown);
              assertThat(e.getMessage()).hasLineCount(1);
              List.of(parts).forEach(part -> assertThat(e.getMessage()).contains(part));
            });
  }

  static void assertUsageOfEachNode(Store store, Recipe.Deployment deployment)
      throws StoreException {
    assertThat(store.usage().stream().map(Usage::node))
        .containsExactlyInAnyOrderElementsOf(
            deployment.nodes().stream().map(Recipe.Node::name).toList());
  }

  private record Extended(Recipe recipe, List<String> arguments) implements Recipe {
    @Override
    public List<Software> software() {
      return recipe.software();
    }

    @Override
    public Deployment prepare(StoreSettings settings, Site site) throws IOException {
      Deployment plain = recipe.prepare(settings, site);
      Node node = plain.nodes().get(0);
      List<String> command = Stream.concat(node.command().stream(), arguments.stream()).toList();
      return new Deployment() {
        @Override
        public List<Node> nodes() {
          return List.of(
              new Node(node.name(), command, node.environment(), node.folder(), node.data()));
        }

        @Override
        public String url() {
          return plain.url();
        }

        @Override
        public boolean serves(Node asked) {
          return plain.serves(asked);
        }

        @Override
        public void launching(Node launched) throws IOException {
          plain.launching(launched);
        }

        @Override
        public void close() {
          plain.close();
        }
      };
    }
  }
}
