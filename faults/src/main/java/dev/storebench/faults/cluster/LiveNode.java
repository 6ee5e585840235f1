package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.config.Secrets;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Logs;
import dev.storebench.faults.host.Running;
import dev.storebench.faults.network.Seat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One node across its restarts. One thread at a time may act on it; any may ask about it. A method
 * that strikes returns {@link System#nanoTime()} from just before its signal, so that no request
 * that the fault touched is counted as before it.
 */
public final class LiveNode {
  private static final Duration SIGNAL_LIMIT = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(2);

  /** One process of the node, and whether a fault has told it to end. */
  private record Life(Running child, boolean askedToEnd) {}

  private final Recipe.Deployment deployment;
  private final Recipe.Node node;
  private final Berth berth;
  private final Path log;
  private final Secrets secrets;
  private volatile Life life;

  /** Launches the node, and does not wait for it to serve. */
  LiveNode(Recipe.Deployment deployment, Recipe.Node node, Berth berth, Path logs, Secrets secrets)
      throws NodeException {
    this.deployment = deployment;
    this.node = node;
    this.berth = berth;
    this.log = logs.resolve(node.name() + ".log");
    this.secrets = secrets;
    this.life = launch();
  }

  public String name() {
    return node.name();
  }

  public Seat seat() {
    return berth.seat();
  }

  /** The process from which all its others descend. Empty while it is down or unseen. */
  public OptionalLong pid() {
    Running child = life.child();
    return child.alive() ? child.visiblePid() : OptionalLong.empty();
  }

  /** All that it has printed, over all its launches. */
  public Path log() {
    return log;
  }

  /**
   * Whether the node answers requests now.
   *
   * @throws NodeException if it never will, because it has exited unasked
   */
  public boolean serves() throws NodeException {
    boolean answers = answers();
    refuseIfDead();
    return answers;
  }

  /** Sends SIGKILL to all of the node's processes. */
  public long kill() throws NodeException {
    return condemn().kill();
  }

  /** Checks that they died of that signal. */
  public void awaitKilled() throws NodeException, InterruptedException {
    Running child = life.child();
    if (!child.awaitExit(SIGNAL_LIMIT)) {
      throw failure("outlived SIGKILL by " + SIGNAL_LIMIT.toSeconds() + " s");
    }
    if (child.exitStatus().orElseThrow() != Child.KILLED) {
      life = new Life(child, false);
      refuseIfDead();
    }
  }

  /** Deletes the data of a node that is dead. */
  public void deleteData() throws IOException {
    Path folder = node.folder().toAbsolutePath().normalize();
    if (node.data().isEmpty()
        || !node.data().stream().allMatch(p -> p.toAbsolutePath().normalize().startsWith(folder))) {
      throw new IOException("the recipe of " + name() + " names no data within its folder.");
    }
    for (Path data : node.data()) {
      berth.remove(data);
    }
  }

  /** Sends SIGTERM. The node may take a while to go: see {@link #awaitExit}. */
  public long stop() throws NodeException {
    Running child = condemn();
    long struckNanos = System.nanoTime();
    child.terminate();
    return struckNanos;
  }

  /** Sends SIGSTOP to all of the node's processes. */
  public long pause() throws NodeException {
    refuseIfDead();
    return life.child().freeze();
  }

  /** Checks that each of them stands still. */
  public void awaitPaused() throws NodeException, InterruptedException {
    Running child = life.child();
    long sinceNanos = System.nanoTime();
    while (!child.frozen()) {
      child.awaitExit(POLL);
      refuseIfDead();
      if (System.nanoTime() - sinceNanos > SIGNAL_LIMIT.toNanos()) {
        child.thaw();
        throw failure("still ran " + SIGNAL_LIMIT.toSeconds() + " s after SIGSTOP");
      }
    }
  }

  /** Sends SIGCONT. */
  public void resume() {
    life.child().thaw();
  }

  /** Waits for the node's process to end, and says whether it did. */
  public boolean awaitExit(Duration limit) throws InterruptedException {
    return life.child().awaitExit(limit);
  }

  /** Runs the node's command again on the same data, after killing what is left of the last. */
  public void restart() throws NodeException, InterruptedException {
    end();
    life = launch();
  }

  /** An error about this node that shows the end of its log. */
  public NodeException failure(String predicate) {
    String lines = secrets.mask(Logs.lastLines(log));
    String evidence =
        lines.isEmpty() ? "Its log is empty." : "Its log ends:\n" + lines.indent(2).stripTrailing();
    return new NodeException(name() + " " + predicate + ". " + evidence);
  }

  boolean answers() {
    return deployment.serves(node);
  }

  Optional<NodeException> unaskedDeath() {
    Life now = life;
    if (now.askedToEnd() || now.child().alive()) {
      return Optional.empty();
    }
    int status = now.child().exitStatus().orElseThrow();
    return Optional.of(
        failure(
            status == Child.KILLED
                ? "was killed, but not by storebench; the system does that when memory runs out"
                : "exited on its own with status " + status));
  }

  void end() throws NodeException, InterruptedException {
    Running child = life.child();
    life = new Life(child, true);
    child.kill();
    if (!child.awaitExit(SIGNAL_LIMIT)) {
      throw failure("outlived SIGKILL by " + SIGNAL_LIMIT.toSeconds() + " s");
    }
  }

  private Running condemn() throws NodeException {
    refuseIfDead();
    Life now = life;
    if (now.askedToEnd()) {
      throw failure("was still down after an earlier fault");
    }
    life = new Life(now.child(), true);
    return now.child();
  }

  private void refuseIfDead() throws NodeException {
    Optional<NodeException> death = unaskedDeath();
    if (death.isPresent()) {
      throw death.get();
    }
  }

  private Life launch() throws NodeException {
    try {
      deployment.launching(node);
      Map<String, String> environment = new HashMap<>(Map.of("TZ", "UTC"));
      environment.putAll(node.environment());
      return new Life(berth.launch(node, environment, log), false);
    } catch (IOException e) {
      throw new NodeException(secrets.mask(name() + " could not be started: " + e.getMessage()));
    }
  }
}
