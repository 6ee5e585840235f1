package dev.storebench.faults.run;

import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.run.Victims.Turn;

/** The wait, after a heal, until a cluster says that all its copies are in step. */
record CatchUp(Victims victims, Ending ending, FaultReport report) {
  /** Once a later fault has struck, the wait is that fault's. */
  void await(Turn turn) throws InterruptedException {
    Cluster cluster = victims.cluster();
    long sinceNanos = System.nanoTime();
    while (cluster.nodes().size() > 1 && !ending.abandoned() && victims.isLatest(turn)) {
      if (victims.anyHeld()) {
        sinceNanos = System.nanoTime();
      } else if (cluster.inStep()) {
        long nowNanos = System.nanoTime();
        if (victims.isLatest(turn)) {
          report.inStep(nowNanos);
        }
        return;
      } else if (ending.outlasted(sinceNanos)) {
        report.outOfStep("The store still did not have all its copies in step " + ending.tooLate());
        return;
      }
      Thread.sleep(cluster.pollInterval().toMillis());
    }
  }
}
