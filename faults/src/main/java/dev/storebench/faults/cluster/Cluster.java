package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.config.Secrets;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.network.Network;
import dev.storebench.faults.network.Seat;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The running nodes of one store. They end when it and their {@link Host} are closed. */
public final class Cluster implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(5);
  private static final int ATTEMPTS = 5;

  private final Recipe.Deployment deployment;
  private final Ground ground;
  private final List<LiveNode> services = new ArrayList<>();
  private final List<LiveNode> nodes = new ArrayList<>();
  private final long startNanos = System.nanoTime();

  private Cluster(Recipe.Deployment deployment, Ground ground) {
    this.deployment = deployment;
    this.ground = ground;
  }

  /**
   * Starts the nodes on loopback, and waits until they are in step. When another process takes a
   * port between its choice and its use, all start afresh on other ports.
   *
   * @param logs the folder that gets one log for each node
   */
  public static Cluster start(
      Recipe recipe, Installation installation, StoreSettings settings, Host host, Path logs)
      throws NodeException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      LocalSite site;
      Cluster cluster;
      try {
        site =
            new LocalSite(
                newFolder(host), installation, new Random(), node -> Seat.LOOPBACK.address());
        cluster =
            new Cluster(
                recipe.prepare(settings, site), node -> new ProcessBerth(host, Seat.LOOPBACK));
      } catch (IOException e) {
        throw notSetUp(settings, e);
      }
      try {
        cluster.form(logs, secrets(settings));
        return cluster;
      } catch (NodeException e) {
        for (LiveNode node : cluster.all().toList()) {
          node.end();
        }
        if (attempt == ATTEMPTS || !site.lostPort()) {
          throw e;
        }
      }
    }
  }

  /**
   * Like {@link #start}, with each node on a machine of its own in a private {@link Network}.
   *
   * @param java the command up to the main class, with the store's adapter on its class path
   */
  public static Cluster startApart(
      List<String> java, Installation installation, StoreSettings settings, Host host, Path logs)
      throws NodeException, InterruptedException {
    Outpost outpost;
    try {
      outpost = Outpost.start(java, installation, settings, host, newFolder(host), logs);
    } catch (IOException e) {
      throw notSetUp(settings, e);
    }
    return start(outpost, outpost, settings, logs);
  }

  /** Starts prepared nodes on any ground, which is cleared if they do not form. */
  public static Cluster start(
      Recipe.Deployment deployment, Ground ground, StoreSettings settings, Path logs)
      throws NodeException, InterruptedException {
    Cluster cluster = new Cluster(deployment, ground);
    cluster.form(logs, secrets(settings));
    return cluster;
  }

  /** Where clients reach the store. It holds across restarts. */
  public String url() {
    return deployment.url();
  }

  public Ground ground() {
    return ground;
  }

  /** Those that faults can strike. */
  public List<LiveNode> nodes() {
    return List.copyOf(nodes);
  }

  /** The services, and then the nodes. */
  public Stream<LiveNode> all() {
    return Stream.concat(services.stream(), nodes.stream());
  }

  /** The nodes that take writes now; all where the store has no leaders. */
  public List<LiveNode> leaders() {
    List<String> names = deployment.leaders().stream().map(Recipe.Node::name).toList();
    return nodes.stream().filter(node -> names.contains(node.name())).toList();
  }

  /** Whether the store says that all its copies have caught up. */
  public boolean inStep() {
    return deployment.inStep();
  }

  /** The store's own settings that decide when a node counts as failed. */
  public List<Profile.Setting> timers() {
    return deployment.timers();
  }

  /** How long to wait between two questions. A cluster's cost its nodes some work. */
  public Duration pollInterval() {
    return Duration.ofMillis(deployment.nodes().size() == 1 ? 10 : 100);
  }

  /** Names a process that has exited though no fault hit it, and shows the end of its log. */
  public Optional<String> unaskedDeath() {
    return all()
        .flatMap(node -> node.unaskedDeath().stream())
        .findFirst()
        .map(NodeException::getMessage)
        .or(ground::death);
  }

  /** Closes the connections to the nodes, and removes their containers if they have any. */
  @Override
  public void close() {
    try {
      deployment.close();
    } finally {
      ground.clear();
    }
  }

  private void form(Path logs, Secrets secrets) throws NodeException, InterruptedException {
    boolean formed = false;
    try {
      for (Recipe.Node service : deployment.services()) {
        LiveNode live = new LiveNode(deployment, service, ground.berth(service), logs, secrets);
        services.add(live);
        await(() -> deployment.serves(service), () -> late(live, "did not serve"));
      }
      for (Recipe.Node node : deployment.nodes()) {
        await(() -> deployment.mayStart(node), () -> stuck("were not ready for " + node.name()));
        nodes.add(new LiveNode(deployment, node, ground.berth(node), logs, secrets));
      }
      await(deployment::form, () -> stuck("did not form a cluster"));
      await(deployment::inStep, () -> stuck("were not in step"));
      formed = true;
    } finally {
      if (!formed) {
        close();
      }
    }
  }

  private void await(BooleanSupplier condition, Supplier<NodeException> failure)
      throws NodeException, InterruptedException {
    while (true) {
      boolean holds = condition.getAsBoolean();
      Optional<String> death = unaskedDeath();
      if (death.isPresent()) {
        throw new NodeException(death.get());
      }
      if (holds) {
        return;
      }
      if (System.nanoTime() - startNanos > START_LIMIT.toNanos()) {
        throw failure.get();
      }
      Thread.sleep(pollInterval().toMillis());
    }
  }

  /** Blames a node that does not serve, if there is one. */
  private NodeException stuck(String predicate) {
    return all()
        .filter(node -> !node.answers())
        .findFirst()
        .map(node -> late(node, "did not serve"))
        .orElseGet(
            () ->
                new NodeException(
                    "the nodes %s within %d s. Their logs are in the trial's folder."
                        .formatted(predicate, START_LIMIT.toSeconds())));
  }

  private static NodeException late(LiveNode node, String predicate) {
    return node.failure(predicate + " within " + START_LIMIT.toSeconds() + " s");
  }

  /**
   * For the nodes' folders. Its name is short, since a Unix socket's whole path must fit in about
   * 100 bytes.
   */
  public static Path newFolder(Host host) throws IOException {
    int number = 1;
    while (Files.exists(host.scratch().resolve("n" + number))) {
      number++;
    }
    return Files.createDirectory(host.scratch().resolve("n" + number));
  }

  public static NodeException notSetUp(StoreSettings settings, IOException e) {
    return new NodeException(
        secrets(settings).mask("the nodes could not be set up: " + e.getMessage()));
  }

  private static Secrets secrets(StoreSettings settings) {
    List<String> passwords = new ArrayList<>();
    Optional.ofNullable(settings.password()).ifPresent(passwords::add);
    settings.server().entrySet().stream()
        .filter(setting -> Secrets.isSecretKey(setting.getKey()))
        .forEach(setting -> passwords.add(setting.getValue()));
    return new Secrets(passwords, List.of());
  }
}
