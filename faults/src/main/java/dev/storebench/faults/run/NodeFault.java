package dev.storebench.faults.run;

import dev.storebench.config.Units;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.faults.cluster.NodeException;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.FaultKind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** One kill, stop or pause, from its strike until its node serves again. */
final class NodeFault {
  private static final Duration POLL = Duration.ofMillis(10);

  /** A node that faults take turns on, each from its strike to its heal. */
  static final class Victim {
    private final LiveNode node;
    private final Semaphore turn = new Semaphore(1, true);
    private final AtomicLong strikes = new AtomicLong();

    Victim(LiveNode node) {
      this.node = node;
    }
  }

  private final Fault fault;
  private final Victim victim;
  private final LiveNode node;
  private final Ending ending;
  private final FaultReport report;

  NodeFault(Fault fault, Victim victim, Ending ending, FaultReport report) {
    this.fault = fault;
    this.victim = victim;
    this.node = victim.node;
    this.ending = ending;
    this.report = report;
  }

  void run() throws InterruptedException {
    try {
      long strike;
      victim.turn.acquire();
      try {
        if (ending.hasBegun()) {
          report.failed("the run ended before the fault could strike " + node.name());
          return;
        }
        strike = victim.strikes.incrementAndGet();
        strikeAndHeal();
      } finally {
        victim.turn.release();
      }
      awaitReturn(strike);
    } catch (NodeException e) {
      report.failed(String.valueOf(e.getMessage()));
    }
  }

  private void strikeAndHeal() throws NodeException, InterruptedException {
    long struckNanos =
        switch (fault.kind()) {
          case KILL -> node.kill();
          case STOP -> node.stop();
          case PAUSE -> node.pause();
          case COMMAND -> throw new IllegalArgumentException("a command strikes no node");
        };
    try {
      report.struck(List.of(node.name()), struckNanos);
      ending.awaitHeal(fault, struckNanos);
    } finally {
      heal();
    }
  }

  private void heal() throws NodeException, InterruptedException {
    if (fault.kind() == FaultKind.STOP) {
      awaitCleanExit();
    }
    long healedNanos = System.nanoTime();
    if (fault.kind() == FaultKind.PAUSE) {
      node.resume();
    } else {
      node.restart();
    }
    report.healed(healedNanos);
  }

  private void awaitCleanExit() throws InterruptedException {
    long sinceNanos = System.nanoTime();
    while (!node.awaitExit(POLL) && !ending.abandoned()) {
      if (System.nanoTime() - sinceNanos > ending.patience().toNanos()) {
        String late = "had not stopped " + Units.format(ending.patience()) + " after the heal";
        report.failed(String.valueOf(node.failure(late + ", so it was killed").getMessage()));
        return;
      }
    }
  }

  /** Once a later fault has struck the node, its return is that fault's to report. */
  private void awaitReturn(long strike) throws NodeException, InterruptedException {
    long sinceNanos = System.nanoTime();
    while (!ending.abandoned()) {
      boolean serves = node.serves();
      long nowNanos = System.nanoTime();
      if (victim.strikes.get() != strike) {
        return;
      }
      if (serves) {
        report.back(nowNanos);
        return;
      }
      if (ending.outlasted(sinceNanos)) {
        throw node.failure(
            "still did not serve " + Units.format(ending.patience()) + " after the run's end");
      }
      Thread.sleep(POLL.toMillis());
    }
  }
}
