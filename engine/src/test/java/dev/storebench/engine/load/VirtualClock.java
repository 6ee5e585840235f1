package dev.storebench.engine.load;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.Semaphore;

/**
 * Runs real threads one at a time, in the order of the times that they sleep until. Time passes
 * only in sleeps, so a scene gives the same result on any machine, however busy.
 */
public final class VirtualClock implements Clock, AutoCloseable {
  private record Sleeper(long wakeNanos, long order, Semaphore turn) {}

  private static final class Closed extends Error {
    private static final long serialVersionUID = 1;
  }

  private final PriorityQueue<Sleeper> sleepers =
      new PriorityQueue<>(
          Comparator.comparingLong(Sleeper::wakeNanos).thenComparingLong(Sleeper::order));
  private long nowNanos;
  private long sleeps;
  private long stallFromNanos = Long.MAX_VALUE;
  private long stallToNanos;
  private long holdFromNanos = Long.MAX_VALUE;
  private long holdToNanos;
  private volatile boolean closed;

  /** The calling thread has the first turn. */
  public VirtualClock(long startNanos) {
    nowNanos = startNanos;
  }

  /** No thread runs between these times, as in a long garbage collection. */
  public void stall(long fromNanos, long toNanos) {
    stallFromNanos = fromNanos;
    stallToNanos = toNanos;
  }

  /** The first worker that reads this time, or a later one, goes on only at the other. */
  public void holdWorkerThatReads(long fromNanos, long toNanos) {
    holdFromNanos = fromNanos;
    holdToNanos = toNanos;
  }

  @Override
  public long nanos() {
    long readNanos = nowNanos;
    if (readNanos >= holdFromNanos && Thread.currentThread().getName().startsWith("worker")) {
      holdFromNanos = Long.MAX_VALUE;
      sleepUntil(holdToNanos);
    }
    return readNanos;
  }

  @Override
  public void sleepUntil(long nanos) {
    if (!closed && nanos > nowNanos) {
      Semaphore turn = enqueue(nanos);
      passTurn();
      turn.acquireUninterruptibly();
    }
    if (closed) {
      throw new Closed();
    }
  }

  @Override
  public void start(String name, Runnable task) {
    Semaphore turn = enqueue(nowNanos);
    Thread thread =
        new Thread(
            () -> {
              turn.acquireUninterruptibly();
              if (!closed) {
                task.run();
              }
              if (!closed) {
                passTurn();
              }
            },
            name);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (ended, cause) -> {
          if (!(cause instanceof Closed)) {
            cause.printStackTrace();
          }
        });
    thread.start();
  }

  /** Ends the threads that are still asleep. */
  @Override
  public void close() {
    closed = true;
    sleepers.forEach(sleeper -> sleeper.turn().release());
  }

  private Semaphore enqueue(long wakeNanos) {
    Semaphore turn = new Semaphore(0);
    sleepers.add(new Sleeper(wakeNanos, sleeps++, turn));
    return turn;
  }

  private void passTurn() {
    Sleeper next = sleepers.remove();
    nowNanos = Math.max(nowNanos, next.wakeNanos());
    if (nowNanos >= stallFromNanos && nowNanos < stallToNanos) {
      nowNanos = stallToNanos;
    }
    next.turn().release();
  }
}
