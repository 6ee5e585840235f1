package dev.storebench.engine.load;

/**
 * Keeps an overloaded store's throughput true. Spare workers help when some requests hang, but when
 * the store is merely full they only lengthen the queue for its connections, until every request
 * times out in that queue and a store that serves 500 a second appears to serve none.
 *
 * <p>So when even the quickest answers spend much of the time-out queueing, the requests in flight
 * are held to what the store answers in half a time-out. The rest wait in the schedule, where they
 * age from their due times just the same. Reads and writes are watched apart, since they may queue
 * apart.
 */
final class Congestion {
  private static final int WINDOWS_PER_TIMEOUT = 8;
  private static final double GROWTH = 1.2;

  private final long timeoutNanos;
  private final int leastWorkers;
  private final Queue reads = new Queue();
  private final Queue writes = new Queue();
  private long windowStartNanos;
  private int limit = Integer.MAX_VALUE;
  private boolean caughtUp;
  private volatile boolean lateAnswer;

  Congestion(long timeoutNanos, int leastWorkers, long startNanos) {
    this.timeoutNanos = timeoutNanos;
    this.leastWorkers = leastWorkers;
    this.windowStartNanos = startNanos;
  }

  /** Notes an ok answer. */
  void answered(boolean write, long serviceNanos) {
    Queue queue = write ? writes : reads;
    queue.answers++;
    queue.quickestNanos = Math.min(queue.quickestNanos, serviceNanos);
  }

  /** Notes an answer that came after its time-out: the store is still at work. Any thread may. */
  void answeredLate() {
    lateAnswer = true;
  }

  /** Notes that no request is waiting, so that the store is not full. */
  void caughtUp() {
    caughtUp = true;
  }

  /** The most workers worth having now. */
  int limit(long nowNanos) {
    long elapsedNanos = nowNanos - windowStartNanos;
    if (elapsedNanos >= timeoutNanos / WINDOWS_PER_TIMEOUT) {
      limit = (int) Math.min(reads.closeWindow(elapsedNanos), writes.closeWindow(elapsedNanos));
      windowStartNanos = nowNanos;
      lateAnswer = false;
      caughtUp = false;
    }
    return limit;
  }

  private final class Queue {
    private long answers;
    private long quickestNanos = Long.MAX_VALUE;
    private long quickestEverNanos = Long.MAX_VALUE;
    private int slowWindows;
    private int silentWindows;
    private double workers = Double.POSITIVE_INFINITY;

    double closeWindow(long elapsedNanos) {
      silentWindows = answers > 0 || lateAnswer ? 0 : silentWindows + 1;
      if (answers > 0) {
        quickestEverNanos = Math.min(quickestEverNanos, quickestNanos);
        slowWindows = quickestNanos - quickestEverNanos > timeoutNanos / 4 ? slowWindows + 1 : 0;
        double inHalfTimeout = answers * (timeoutNanos / 2.0) / elapsedNanos;
        // One slow window alone may be the end of a stall, whose backlog is about to drain.
        if (slowWindows >= 2) {
          workers = Math.max(leastWorkers, inHalfTimeout);
        } else if (slowWindows == 0) {
          // Lifting the limit at once would pour the whole backlog into the queue again.
          workers = caughtUp ? Double.POSITIVE_INFINITY : Math.max(workers * GROWTH, inHalfTimeout);
        }
      } else if (silentWindows > 2 * WINDOWS_PER_TIMEOUT) {
        // Any queue has timed out by now, so the store is down rather than full.
        slowWindows = 0;
        workers = Double.POSITIVE_INFINITY;
      }
      answers = 0;
      quickestNanos = Long.MAX_VALUE;
      return workers;
    }
  }
}
