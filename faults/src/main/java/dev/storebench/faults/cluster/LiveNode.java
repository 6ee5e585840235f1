package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.config.Secrets;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * One node across its restarts. One thread at a time may act on it; any may ask about it. A method
 * that strikes returns {@link System#nanoTime()} from just before its signal, so that no request
 * that the fault touched is counted as before it.
 */
public final class LiveNode {
  private static final Duration SIGNAL_LIMIT = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(2);

  /** One process of the node, and whether a fault has told it to end. */
  private record Life(Child child, boolean askedToEnd) {}

  private final Recipe.Deployment deployment;
  private final Recipe.Node node;
  private final Host host;
  private final Path log;
  private final Secrets secrets;
  private volatile Life life;

  /** Launches the node, and does not wait for it to serve. */
  LiveNode(Recipe.Deployment deployment, Recipe.Node node, Host host, Path logs, Secrets secrets)
      throws NodeException {
    this.deployment = deployment;
    this.node = node;
    this.host = host;
    this.log = logs.resolve(node.name() + ".log");
    this.secrets = secrets;
    this.life = launch();
  }

  public String name() {
    return node.name();
  }

  /**
   * Whether the node answers requests now.
   *
   * @throws NodeException if it never will, because it has exited unasked
   */
  public boolean serves() throws NodeException {
    boolean answers = deployment.serves(node);
    refuseIfDead();
    return answers;
  }

  /** Sends SIGKILL to all of the node's processes, and checks that they died of it. */
  public long kill() throws NodeException, InterruptedException {
    Child child = condemn();
    long struckNanos = child.kill();
    if (!child.awaitExit(SIGNAL_LIMIT)) {
      throw failure("outlived SIGKILL by " + SIGNAL_LIMIT.toSeconds() + " s");
    }
    if (child.exitStatus().orElseThrow() != Child.KILLED) {
      life = new Life(child, false);
      refuseIfDead();
    }
    return struckNanos;
  }

  /** Sends SIGTERM. The node may take a while to go: see {@link #awaitExit}. */
  public long stop() throws NodeException {
    Child child = condemn();
    long struckNanos = System.nanoTime();
    child.terminate();
    return struckNanos;
  }

  /** Sends SIGSTOP to all of the node's processes, and checks that each stands still. */
  public long pause() throws NodeException, InterruptedException {
    refuseIfDead();
    Child child = life.child();
    long struckNanos = child.freeze();
    while (!child.frozen()) {
      child.awaitExit(POLL);
      refuseIfDead();
      if (System.nanoTime() - struckNanos > SIGNAL_LIMIT.toNanos()) {
        child.thaw();
        throw failure("still ran " + SIGNAL_LIMIT.toSeconds() + " s after SIGSTOP");
      }
    }
    return struckNanos;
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
    String lines = secrets.mask(life.child().lastLines());
    String evidence =
        lines.isEmpty() ? "Its log is empty." : "Its log ends:\n" + lines.indent(2).stripTrailing();
    return new NodeException(name() + " " + predicate + ". " + evidence);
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
    Child child = life.child();
    life = new Life(child, true);
    child.kill();
    if (!child.awaitExit(SIGNAL_LIMIT)) {
      throw failure("outlived SIGKILL by " + SIGNAL_LIMIT.toSeconds() + " s");
    }
  }

  private Child condemn() throws NodeException {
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
      return new Life(host.start(node.command(), node.environment(), node.folder(), log), false);
    } catch (IOException e) {
      throw new NodeException(secrets.mask(name() + " could not be started: " + e.getMessage()));
    }
  }
}
