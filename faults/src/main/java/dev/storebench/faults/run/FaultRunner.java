package dev.storebench.faults.run;

import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.run.Victims.Turn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs one trial's faults. Each has a thread of its own from its strike until its nodes are back,
 * so that a slow one never holds up the next. Only one that waits for a node to strike does.
 */
public final class FaultRunner {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /**
   * Hears what happens, from the runner's threads, one call at a time. {@code fault} is an index
   * into the plan, and times count from the origin. Calls about one fault come in order; those
   * about different faults may not. None comes after {@link #finish} or {@link #abandon} returns.
   */
  public interface Listener {
    /** The fault took effect. A command names no nodes, and is reported once it has exited. */
    void struck(int fault, List<String> nodes, long atNanos);

    /** A command's {@code struck-when} holds. It last did not at that time. */
    void seen(int fault, long atNanos);

    /** The fault did not strike as planned, or could not be undone. */
    void failed(int fault, String cause);

    /** The undo began. Never called for a command without one. */
    void healed(int fault, long atNanos);

    /**
     * The nodes serve again, or a command's {@code ready-when} holds. Not called if a later fault
     * took one of the nodes first.
     */
    void back(int fault, long atNanos);

    /** A cluster has all its copies again. Not called if a later fault came first. */
    void inStep(int fault, long atNanos);

    /** The wait for that was given up. */
    void outOfStep(int fault, String sentence);
  }

  /** One fault, from its strike to the end of its waits. */
  private interface Course {
    void run() throws InterruptedException;
  }

  private final List<Fault> faults;
  private final @Nullable Victims victims;
  private final long seed;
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
   * @param seed decides between nodes that a fault could equally strike
   * @param logs the folder that gets the commands' output
   */
  public FaultRunner(
      List<Fault> faults,
      @Nullable Cluster cluster,
      long seed,
      Host host,
      Path logs,
      Listener listener) {
    this(faults, cluster, seed, host, logs, listener, PATIENCE);
  }

  FaultRunner(
      List<Fault> faults,
      @Nullable Cluster cluster,
      long seed,
      Host host,
      Path logs,
      Listener listener,
      Duration patience) {
    this.faults = List.copyOf(faults);
    this.victims = cluster == null ? null : new Victims(cluster);
    this.seed = seed;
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
   * their nodes to serve and to be in step. It may be called again, and with the interrupt flag
   * set, which it keeps. An interrupt during the wait turns it into {@link #abandon}.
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
        begin(index, originNanos).ifPresent(threads::add);
      }
    } catch (InterruptedException e) {
      ending.abandon();
    } finally {
      threads.forEach(this::join);
    }
  }

  /** Nodes are chosen here, so that faults which must wait for them strike in their order. */
  private Optional<Thread> begin(int index, long originNanos) throws InterruptedException {
    Fault fault = faults.get(index);
    FaultReport report = new FaultReport(listener, listenerLock, index, originNanos);
    if (ending.hasBegun()) {
      report.failed("the run ended before the fault could strike");
      return Optional.empty();
    }
    if (fault.node() == null) {
      return Optional.of(start(command(index, report), report));
    }
    Victims nodes = Objects.requireNonNull(victims);
    // Random's first draws are much alike for seeds that lie close together.
    Random random = new Random(new SplittableRandom(seed * 1_000_003 + index).nextLong());
    while (!ending.hasBegun()) {
      Optional<Turn> turn = nodes.take(fault.node(), random);
      if (turn.isPresent() && !ending.hasBegun()) {
        NodeFault struck = new NodeFault(fault, nodes, ending, report);
        return Optional.of(start(() -> struck.run(turn.get()), report));
      }
      turn.ifPresent(nodes::release);
      Thread.sleep(nodes.cluster().pollInterval().toMillis());
    }
    report.failed(
        "until the run ended, \"node: %s\" matched no node that was free of other faults."
            .formatted(fault.node().label()));
    return Optional.empty();
  }

  private Course command(int index, FaultReport report) {
    Shell shell = new Shell(host, logs.resolve("fault-" + (index + 1) + ".log"));
    CommandFault command = new CommandFault(faults.get(index), shell, ending, report);
    if (victims == null) {
      return command::run;
    }
    CatchUp catchUp = new CatchUp(victims, ending, report);
    Turn turn = victims.takeNone();
    return () -> {
      if (command.run()) {
        catchUp.await(turn);
      }
    };
  }

  private static Thread start(Course course, FaultReport report) {
    return daemon(
        "fault",
        () -> {
          try {
            course.run();
          } catch (InterruptedException | RuntimeException e) {
            report.failed("storebench itself failed while it ran the fault: " + e);
          }
        });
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
