package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.config.Secrets;
import dev.storebench.faults.host.Host;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** The running nodes of one store. They end when their {@link Host} is closed. */
public final class Cluster {
  private static final Duration START_LIMIT = Duration.ofMinutes(5);
  private static final long POLL_MILLIS = 10;
  private static final int ATTEMPTS = 5;

  private final String url;
  private final List<LiveNode> nodes;

  private Cluster(String url, List<LiveNode> nodes) {
    this.url = url;
    this.nodes = List.copyOf(nodes);
  }

  /**
   * Starts the nodes and waits until all serve. When another process takes a port between its
   * choice and its use, all start afresh on other ports.
   *
   * @param logs the folder that gets one log for each node
   */
  public static Cluster start(
      Recipe recipe, Installation installation, StoreSettings settings, Host host, Path logs)
      throws NodeException, InterruptedException {
    Secrets secrets = secrets(settings);
    for (int attempt = 1; ; attempt++) {
      LocalSite site;
      Recipe.Deployment deployment;
      try {
        site = new LocalSite(newFolder(host), installation, new Random());
        deployment = recipe.prepare(settings, site);
      } catch (IOException e) {
        throw new NodeException(secrets.mask("the nodes could not be set up: " + e.getMessage()));
      }
      List<LiveNode> nodes = new ArrayList<>();
      try {
        for (Recipe.Node node : deployment.nodes()) {
          nodes.add(new LiveNode(deployment, node, host, logs, secrets));
        }
        awaitServing(nodes);
        return new Cluster(deployment.url(), nodes);
      } catch (NodeException e) {
        for (LiveNode node : nodes) {
          node.end();
        }
        if (attempt == ATTEMPTS || !site.lostPort()) {
          throw e;
        }
      }
    }
  }

  /** Where clients reach the store. It holds across restarts. */
  public String url() {
    return url;
  }

  public List<LiveNode> nodes() {
    return nodes;
  }

  /** Names a node that has exited though no fault hit it, and shows the end of its log. */
  public Optional<String> unaskedDeath() {
    return nodes.stream()
        .flatMap(node -> node.unaskedDeath().stream())
        .findFirst()
        .map(NodeException::getMessage);
  }

  private static void awaitServing(List<LiveNode> nodes)
      throws NodeException, InterruptedException {
    long startNanos = System.nanoTime();
    for (LiveNode node : nodes) {
      while (!node.serves()) {
        if (System.nanoTime() - startNanos > START_LIMIT.toNanos()) {
          throw node.failure("did not serve within " + START_LIMIT.toSeconds() + " s");
        }
        Thread.sleep(POLL_MILLIS);
      }
    }
  }

  /** Its name is short, since a Unix socket's whole path must fit in about 100 bytes. */
  private static Path newFolder(Host host) throws IOException {
    int number = 1;
    while (Files.exists(host.scratch().resolve("n" + number))) {
      number++;
    }
    return Files.createDirectory(host.scratch().resolve("n" + number));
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
