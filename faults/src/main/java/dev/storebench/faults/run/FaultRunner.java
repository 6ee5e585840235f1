package dev.storebench.faults.run;

import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs one trial's faults. Each has a thread of its own from its strike until its node is back, so
 * that a slow one never holds up the next.
 */
public final class FaultRunner {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /**
   * Hears what happens, from the runner's threads, one call at a time. {@code fault} is an index
   * into the plan, and times count from the origin. Calls about one fault come in order; those
   * about different faults may not. None comes after {@link #finish} or {@link #abandon} returns.
   */
  public interface Listener {
    /** The fault took effect. A command names no nodes, and is reported once it has exited. */
    void struck(int fault, List<String> nodes, long atNanos);

    /** The fault did not strike as planned, or could not be undone. */
    void failed(int fault, String cause);

    /** The undo began. Never called for a command without one. */
    void healed(int fault, long atNanos);

    /** The node serves again. Not called for a command, nor if the next fault came first. */
    void back(int fault, long atNanos);
  }

  private final List<Fault> faults;
  private final NodeFault.@Nullable Victim victim;
  private final Host host;
  private final Path logs;
  private final Listener listener;
  private final Object listenerLock = new Object();
  private final Ending ending;
  private @Nullable Thread scheduler;

  /**
   * Starts nothing yet.
   *
   * @param faults in order of time
   * @param cluster null for a store that storebench does not host, which can only have commands
   * @param logs the folder that gets the commands' output
   */
  public FaultRunner(
      List<Fault> faults, @Nullable Cluster cluster, Host host, Path logs, Listener listener) {
    this(faults, cluster, host, logs, listener, PATIENCE);
  }

  FaultRunner(
      List<Fault> faults,
      @Nullable Cluster cluster,
      Host host,
      Path logs,
      Listener listener,
      Duration patience) {
    if (faults.stream().anyMatch(fault -> fault.kind().needsNode())
        && (cluster == null || cluster.nodes().size() != 1)) {
      throw new IllegalArgumentException("kill, stop and pause need a cluster of one node");
    }
    this.faults = List.copyOf(faults);
    this.victim = cluster == null ? null : new NodeFault.Victim(cluster.nodes().get(0));
    this.host = host;
    this.logs = logs;
    this.listener = listener;
    this.ending = new Ending(patience);
  }

  /** Sets the plan going. Each {@code at} counts from this {@link System#nanoTime()}. */
  public synchronized void start(long originNanos) {
    if (scheduler != null) {
      throw new IllegalStateException("the faults have already been started");
    }
    scheduler = daemon("faults", () -> schedule(originNanos));
  }

  /**
   * Cancels the faults that are not yet due, undoes the active ones, and waits a bounded time for
   * their nodes to serve. It may be called again, and with the interrupt flag set, which it keeps.
   * An interrupt during the wait turns it into {@link #abandon}.
   */
  public void finish() {
    ending.begin();
    Thread running;
    synchronized (this) {
      running = scheduler;
    }
    if (running != null) {
      join(running);
    }
  }

  /** Like {@link #finish}, but waits only for undo commands. It also hurries a finish under way. */
  public void abandon() {
    ending.abandon();
    finish();
  }

  private void schedule(long originNanos) {
    List<Thread> threads = new ArrayList<>();
    try {
      for (int index = 0; index < faults.size(); index++) {
        if (!ending.sleepUntil(originNanos + faults.get(index).at().toNanos())) {
          break;
        }
        int fault = index;
        threads.add(daemon("fault", () -> run(fault, originNanos)));
      }
    } catch (InterruptedException e) {
      ending.abandon();
    } finally {
      threads.forEach(this::join);
    }
  }

  private void run(int index, long originNanos) {
    Fault fault = faults.get(index);
    FaultReport report = new FaultReport(listener, listenerLock, index, originNanos);
    try {
      if (ending.hasBegun()) {
        report.failed("the run ended before the fault could strike");
      } else if (fault.kind().needsNode()) {
        new NodeFault(fault, Objects.requireNonNull(victim), ending, report).run();
      } else {
        Path log = logs.resolve("fault-" + (index + 1) + ".log");
        new CommandFault(fault, host, log, ending, report).run();
      }
    } catch (InterruptedException | RuntimeException e) {
      report.failed("storebench itself failed while it ran the fault: " + e);
    }
  }

  private void join(Thread thread) {
    boolean interrupted = Thread.interrupted();
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
        ending.abandon();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
