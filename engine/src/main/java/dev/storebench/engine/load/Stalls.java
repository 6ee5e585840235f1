package dev.storebench.engine.load;

/**
 * Remembers the longest recent time in which the harness did not run. The backlog after it fills
 * the store, and would otherwise pass for the store's doing.
 */
final class Stalls {
  private final long tickNanos;
  private final long memoryNanos;
  private long awakeNanos = Long.MAX_VALUE;
  private long fromNanos;
  private long toNanos;

  Stalls(long tickNanos, long timeoutNanos) {
    this.tickNanos = tickNanos;
    memoryNanos = 2 * timeoutNanos;
  }

  /** Notes a tick. A stall that an embedded store's own work explains is not the harness's. */
  void awakeAt(long nowNanos, boolean explained) {
    if (!explained && awakeNanos < nowNanos) {
      long dueNanos = awakeNanos + tickNanos;
      if (nowNanos - dueNanos > toNanos - fromNanos || nowNanos - toNanos > memoryNanos) {
        fromNanos = dueNanos;
        toNanos = nowNanos;
      }
    }
    awakeNanos = nowNanos;
  }

  /** How much of a wait the stall covers. */
  long within(long startNanos, long endNanos) {
    return Math.max(0, Math.min(endNanos, toNanos) - Math.max(startNanos, fromNanos));
  }
}
