package dev.storebench.adapters.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Operator;
import dev.storebench.adapters.api.Procedures;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.servers.Installation;
import dev.storebench.servers.Servers;
import dev.storebench.servers.UnavailableException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A store's real servers, started from its recipe as plain processes. */
public final class Nodes implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final int SHOWN_CHARACTERS = 4000;

  private final Recipe.Deployment deployment;
  private final Path logs;
  private final Map<Node, Process> processes = new ConcurrentHashMap<>();

  private Nodes(Recipe.Deployment deployment, Path logs) {
    this.deployment = deployment;
    this.logs = logs;
  }

  /**
   * Starts the nodes and waits until they are in step. Their software is installed if the machine
   * lacks it. If it cannot be had the calling test is skipped, or fails when {@code CI} is set.
   *
   * @param folder for the nodes' data and logs; the caller removes it
   */
  public static Nodes start(Recipe recipe, StoreSettings settings, Path folder)
      throws IOException, InterruptedException {
    return start(recipe.prepare(settings, site(recipe, settings, folder)), folder);
  }

  static Recipe.Site site(Recipe recipe, StoreSettings settings, Path folder)
      throws InterruptedException {
    return new Loopback(folder, installation(recipe, settings));
  }

  static Nodes start(Recipe.Deployment deployment, Path folder)
      throws IOException, InterruptedException {
    Nodes nodes = new Nodes(deployment, folder);
    try {
      nodes.form();
      return nodes;
    } catch (IOException | InterruptedException | RuntimeException e) {
      nodes.close();
      throw e;
    }
  }

  public Recipe.Deployment deployment() {
    return deployment;
  }

  /**
   * Kills any node that runs, starts all on the data they left, and waits until they are in step.
   */
  public void restart() throws IOException, InterruptedException {
    kill();
    for (Node node : deployment.nodes()) {
      launch(node);
    }
    await("being in step", deployment::inStep);
  }

  /** Runs the command of a node that is down, and does not wait for it. */
  public void launch(Node node) throws IOException {
    deployment.launching(node);
    processes.put(node, start(node, node.command(), logFile(node)));
  }

  /** For {@link Procedures} that a test calls by itself. */
  public Operator operator() {
    return new Hands(this);
  }

  /** Runs a tool beside a node, and returns what it printed. One that hangs is killed. */
  String run(Node node, String what, List<String> command)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile(logs, "tool", ".log");
    Process tool = start(node, command, log);
    try {
      tool.getOutputStream().close();
      boolean ended = tool.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      String printed = new String(Files.readAllBytes(log), UTF_8);
      if (!ended || tool.exitValue() != 0) {
        throw new IOException(what + (ended ? " failed: " : " did not end: ") + printed);
      }
      return printed;
    } finally {
      new Family(tool).kill();
    }
  }

  /**
   * Waits until the condition holds.
   *
   * @throws IOException with the ends of the logs, after minutes or once a node has exited unasked
   */
  public void await(String what, BooleanSupplier condition)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (!processes.values().stream().allMatch(Process::isAlive)
          || System.nanoTime() - start > PATIENCE.toNanos()) {
        StringBuilder message = new StringBuilder("Gave up on " + what + ".");
        for (Node node : processes.keySet()) {
          String log = log(node);
          message.append("\n" + node.name() + ":\n");
          message.append(log, Math.max(0, log.length() - SHOWN_CHARACTERS), log.length());
        }
        throw new IOException(message.toString());
      }
      Thread.sleep(50);
    }
  }

  /** Sends a signal, such as {@code STOP} or {@code CONT}, to each node and its descendants. */
  public void signal(String name) {
    deployment.nodes().forEach(node -> signal(node, name));
  }

  /** Sends a signal to one node and its descendants. */
  public void signal(Node node, String name) {
    Process process = Objects.requireNonNull(processes.get(node), node.name() + " is down");
    assertThat(process.isAlive()).as("the node that is sent %s is alive", name).isTrue();
    new Family(process).signal(name);
  }

  /** Ends every node and its descendants with SIGKILL. */
  public void kill() {
    deployment.nodes().forEach(this::kill);
  }

  /** Ends one node and its descendants with SIGKILL. */
  public void kill(Node node) {
    Process process = processes.remove(node);
    if (process != null) {
      new Family(process).kill();
    }
  }

  /** Ends a node with SIGTERM, and waits until it has gone. */
  public void stop(Node node) throws IOException, InterruptedException {
    Process process = Objects.requireNonNull(processes.remove(node), node.name() + " is down");
    Family family = new Family(process);
    process.toHandle().destroy();
    if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      family.kill();
      throw new IOException(node.name() + " did not stop:\n" + log(node));
    }
  }

  /** Whether the node was launched, and not ended since. */
  public boolean runs(Node node) {
    return processes.containsKey(node);
  }

  /** Kills the node and deletes its data. */
  public void wipe(Node node) throws IOException {
    kill(node);
    for (Path data : node.data()) {
      if (Files.exists(data)) {
        try (Stream<Path> files = Files.walk(data)) {
          for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(file);
          }
        }
      }
    }
  }

  /** All that the node has logged, over all its launches. */
  public String log(Node node) throws IOException {
    return new String(Files.readAllBytes(logFile(node)), UTF_8);
  }

  @Override
  public void close() {
    List.copyOf(processes.keySet()).forEach(this::kill);
    deployment.close();
  }

  private void form() throws IOException, InterruptedException {
    for (Node service : deployment.services()) {
      launch(service);
    }
    await("the services", () -> deployment.services().stream().allMatch(deployment::serves));
    for (Node node : deployment.nodes()) {
      await("the turn of " + node.name(), () -> deployment.mayStart(node));
      launch(node);
    }
    await("forming the cluster", deployment::form);
    await("being in step", deployment::inStep);
  }

  private static Process start(Node node, List<String> command, Path log) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(node.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    builder.environment().put("TZ", "UTC");
    builder.environment().putAll(node.environment());
    return builder.start();
  }

  private Path logFile(Node node) {
    return logs.resolve(node.name() + ".log");
  }

  private static Installation installation(Recipe recipe, StoreSettings settings)
      throws InterruptedException {
    try {
      return Servers.ofThisUser().get(recipe.software(settings), settings, System.err::println);
    } catch (UnavailableException e) {
      assumeTrue(System.getenv("CI") != null, e.reason());
      throw new AssertionError(e.reason(), e);
    }
  }
}
