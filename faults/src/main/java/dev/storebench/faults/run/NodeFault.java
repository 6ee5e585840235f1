package dev.storebench.faults.run;

import dev.storebench.config.Units;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.faults.cluster.NodeException;
import dev.storebench.faults.network.Seat;
import dev.storebench.faults.plan.Aim;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.run.Victims.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;

/** One fault on nodes that storebench started, from the choice of them until all is in step. */
final class NodeFault {
  private final Fault fault;
  private final Victims victims;
  private final Cluster cluster;
  private final Ending ending;
  private final FaultReport report;

  NodeFault(Fault fault, Victims victims, Ending ending, FaultReport report) {
    this.fault = fault;
    this.victims = victims;
    this.cluster = victims.cluster();
    this.ending = ending;
    this.report = report;
  }

  void run(Random random) throws InterruptedException {
    Optional<Turn> taken = awaitTurn(random);
    if (taken.isEmpty()) {
      return;
    }
    Turn turn = taken.get();
    try {
      try {
        strikeAndHeal(turn.nodes());
      } finally {
        victims.release(turn);
      }
      if (awaitReturn(turn) && cluster.nodes().size() > 1) {
        awaitInStep(turn);
      }
    } catch (NodeException | IOException e) {
      report.failed(String.valueOf(e.getMessage()));
    }
  }

  private Optional<Turn> awaitTurn(Random random) throws InterruptedException {
    Aim aim = Objects.requireNonNull(fault.node());
    while (!ending.hasBegun()) {
      Optional<Turn> turn = victims.take(aim, random);
      if (turn.isPresent()) {
        return turn;
      }
      rest();
    }
    report.failed(
        "until the run ended, \"node: %s\" matched no node that was free of other faults."
            .formatted(aim.label()));
    return Optional.empty();
  }

  private void strikeAndHeal(List<LiveNode> nodes)
      throws NodeException, IOException, InterruptedException {
    Blow blow = blow(nodes);
    long struckNanos = blow.strike();
    try {
      report.struck(nodes.stream().map(LiveNode::name).toList(), struckNanos);
      ending.awaitHeal(fault, struckNanos);
    } finally {
      report.healed(blow.undo());
    }
  }

  private Blow blow(List<LiveNode> nodes) {
    List<Seat> seats = nodes.stream().map(LiveNode::seat).toList();
    double share = Objects.requireNonNullElse(fault.share(), 1.0);
    return switch (fault.kind()) {
      case KILL, STOP, PAUSE, WIPE -> new ProcessBlow(fault.kind(), nodes, ending, report);
      case PARTITION -> new NetworkBlow(cluster.network().partition(seats), ending, report);
      case ISOLATE, LOSS -> new NetworkBlow(cluster.network().drop(seats, share), ending, report);
      case COMMAND -> throw new IllegalArgumentException("a command strikes no node");
    };
  }

  /** Once a later fault has struck one of the nodes, the return is that fault's to report. */
  private boolean awaitReturn(Turn turn) throws NodeException, InterruptedException {
    long sinceNanos = System.nanoTime();
    List<LiveNode> awaited = new ArrayList<>(turn.nodes());
    while (!ending.abandoned() && !victims.overtaken(turn)) {
      if (awaited.get(0).serves()) {
        awaited.remove(0);
      } else if (ending.outlasted(sinceNanos)) {
        throw awaited.get(0).failure("still did not serve " + afterTheEnd());
      } else {
        rest();
      }
      if (awaited.isEmpty()) {
        long nowNanos = System.nanoTime();
        boolean own = victims.returned(turn);
        if (own) {
          report.back(nowNanos);
        }
        return own;
      }
    }
    return false;
  }

  /** The same holds for the whole cluster, once a later fault has struck any node. */
  private void awaitInStep(Turn turn) throws InterruptedException {
    long sinceNanos = System.nanoTime();
    while (!ending.abandoned() && victims.isLatest(turn)) {
      if (cluster.inStep()) {
        long nowNanos = System.nanoTime();
        if (victims.isLatest(turn)) {
          report.inStep(nowNanos);
        }
        return;
      }
      if (ending.outlasted(sinceNanos)) {
        report.outOfStep("The store still did not have all its copies in step " + afterTheEnd());
        return;
      }
      rest();
    }
  }

  private String afterTheEnd() {
    return Units.format(ending.patience()) + " after the run's end";
  }

  private void rest() throws InterruptedException {
    Thread.sleep(cluster.pollInterval().toMillis());
  }
}
