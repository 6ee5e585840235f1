package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.servers.Installation;
import dev.storebench.servers.Servers;
import dev.storebench.servers.UnavailableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A store's real servers, started from its recipe as plain processes. */
public final class Nodes implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Recipe.Deployment deployment;
  private final Path logs;
  private final List<Process> processes = new ArrayList<>();

  private Nodes(Recipe.Deployment deployment, Path logs) {
    this.deployment = deployment;
    this.logs = logs;
  }

  /**
   * Starts the nodes and waits until all serve. Their software is installed if the machine lacks
   * it. If it cannot be had the calling test is skipped, or fails when {@code CI} is set.
   *
   * @param folder for the nodes' data and logs; the caller removes it
   */
  public static Nodes start(Recipe recipe, StoreSettings settings, Path folder)
      throws IOException, InterruptedException {
    Recipe.Site site = new Loopback(folder, installation(recipe, settings));
    Nodes nodes = new Nodes(recipe.prepare(settings, site), folder);
    try {
      nodes.restart();
      return nodes;
    } catch (IOException | InterruptedException | RuntimeException e) {
      nodes.close();
      throw e;
    }
  }

  public Recipe.Deployment deployment() {
    return deployment;
  }

  /** Kills any node that runs, starts all on the data they left, and waits until they serve. */
  public void restart() throws IOException, InterruptedException {
    kill();
    for (Recipe.Node node : deployment.nodes()) {
      ProcessBuilder builder =
          new ProcessBuilder(node.command())
              .directory(node.folder().toFile())
              .redirectErrorStream(true)
              .redirectOutput(log(node).toFile());
      builder.environment().putAll(node.environment());
      deployment.launching(node);
      processes.add(builder.start());
    }
    long start = System.nanoTime();
    for (int i = 0; i < processes.size(); i++) {
      Recipe.Node node = deployment.nodes().get(i);
      while (!deployment.serves(node)) {
        if (!processes.get(i).isAlive() || System.nanoTime() - start > PATIENCE.toNanos()) {
          throw new IOException(node.name() + " did not start:\n" + Files.readString(log(node)));
        }
        Thread.sleep(20);
      }
    }
  }

  /** Sends a signal, such as {@code STOP} or {@code CONT}, to each node and its descendants. */
  public void signal(String name) throws IOException, InterruptedException {
    for (Process process : processes) {
      assertThat(process.isAlive()).as("the node that is sent %s is alive", name).isTrue();
      new Family(process).signal(name);
    }
  }

  /** Ends every node and its descendants with SIGKILL. */
  public void kill() {
    processes.forEach(process -> new Family(process).kill());
    processes.clear();
  }

  @Override
  public void close() {
    kill();
  }

  private Path log(Recipe.Node node) {
    return logs.resolve(node.name() + ".log");
  }

  private static Installation installation(Recipe recipe, StoreSettings settings)
      throws InterruptedException {
    try {
      return Servers.ofThisUser().get(recipe.software(), settings, System.err::println);
    } catch (UnavailableException e) {
      assumeTrue(System.getenv("CI") != null, e.reason());
      throw new AssertionError(e.reason(), e);
    }
  }

  private record Loopback(Path root, Installation installation) implements Recipe.Site {
    @Override
    public Path folder(String node) throws IOException {
      return Files.createDirectories(root.resolve(node));
    }

    @Override
    public int freePort() throws IOException {
      try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      }
    }

    @Override
    public List<Path> jars() {
      return installation.jars();
    }

    @Override
    public Path program(String name) {
      return installation.program(name);
    }
  }
}
