package dev.storebench.faults.run;

import dev.storebench.config.Units;
import dev.storebench.faults.plan.Fault;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells the faults' threads that the run is over, and how long they may still wait for things. */
final class Ending {
  private final CountDownLatch begun = new CountDownLatch(1);
  private final Duration patience;
  private volatile long begunNanos;
  private volatile boolean abandoned;

  Ending(Duration patience) {
    this.patience = patience;
  }

  synchronized void begin() {
    if (!hasBegun()) {
      begunNanos = System.nanoTime();
      begun.countDown();
    }
  }

  void abandon() {
    abandoned = true;
    begin();
  }

  boolean hasBegun() {
    return begun.getCount() == 0;
  }

  boolean abandoned() {
    return abandoned;
  }

  /** How long one step, such as an undo, may take. */
  Duration patience() {
    return patience;
  }

  /**
   * Whether to give up a wait that may last as long as the run does: the run has been over, and the
   * wait has gone on, for the whole patience.
   */
  boolean outlasted(long waitingSinceNanos) {
    long nowNanos = System.nanoTime();
    return hasBegun()
        && Math.min(nowNanos - begunNanos, nowNanos - waitingSinceNanos) > patience.toNanos();
  }

  /** When such a wait is given up, in words. */
  String tooLate() {
    return Units.format(patience) + " after the run's end";
  }

  /** Sleeps until that {@link System#nanoTime()}. False if the run ended before that time. */
  boolean sleepUntil(long nanos) throws InterruptedException {
    return !begun.await(nanos - System.nanoTime(), TimeUnit.NANOSECONDS) || begunNanos - nanos >= 0;
  }

  /** Sleeps until the fault has lasted its time, or the run ends. */
  void awaitHeal(Fault fault, long struckNanos) throws InterruptedException {
    Duration lasts = fault.lasts();
    if (lasts == null) {
      begun.await();
    } else {
      sleepUntil(struckNanos + lasts.toNanos());
    }
  }
}
