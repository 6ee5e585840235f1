package dev.storebench.engine.load;

import dev.storebench.workloads.RequestBlock;
import java.util.concurrent.atomic.AtomicLong;

/** One thread that claims requests, and sends them through its outbox. */
final class Worker {
  /** A closed loop claims this many at once, so that workers seldom touch the shared counter. */
  static final int BLOCK = 4 * RequestBlock.SIZE;

  private static final long JOURNAL_WAIT_NANOS = 50_000;
  private static final long SCHEDULE_WAIT_NANOS = 200_000;

  private final Clock clock;
  private final Outbox outbox;
  private final boolean spins;
  private volatile long endNanos;
  private volatile boolean retiring;
  private volatile boolean exited;

  Worker(Clock clock, Outbox outbox, Pacing pacing, long endNanos) {
    this.clock = clock;
    this.outbox = outbox;
    spins = pacing == Pacing.SPIN;
    this.endNanos = endNanos;
  }

  /** Sends each claimed request at its due time, or as soon after it as it can. */
  void runOpenLoop(Schedule schedule) {
    Schedule.Ticket ticket = new Schedule.Ticket();
    while (awaitRoom() && claim(schedule, ticket)) {
      long dueNanos = ticket.dueNanos;
      outbox.raiseFloor(dueNanos);
      outbox.add(ticket.index, dueNanos);
      long nowNanos = await(dueNanos);
      if (dueNanos >= endNanos) {
        break;
      }
      int added = 1;
      while (added < outbox.depth() && schedule.claim(ticket, Math.min(nowNanos + 1, endNanos))) {
        outbox.add(ticket.index, ticket.dueNanos);
        added++;
      }
      outbox.sendDue(added == 1 ? nowNanos : clock.nanos());
    }
    exit();
  }

  /** Sends each request as soon as the last has ended. It is due when it is sent. */
  void runClosedLoop(AtomicLong nextIndex, long requests, long startNanos) {
    clock.sleepUntil(startNanos);
    long index = 0;
    long nowNanos = startNanos;
    // In blocks, a recorded read would overtake the write that it depends on.
    int block = requests == Demand.ENDLESS ? BLOCK : 1;
    while (awaitRoom()) {
      int added = 0;
      for (; added < outbox.depth(); added++) {
        if ((index & (block - 1)) == 0) {
          index = nextIndex.getAndAdd(block);
        }
        if (index >= requests) {
          break;
        }
        outbox.add(index++, nowNanos);
      }
      nowNanos = clock.nanos();
      if (added == 0 || nowNanos >= endNanos) {
        break;
      }
      outbox.raiseFloor(nowNanos);
      nowNanos = outbox.sendNow(nowNanos);
      // With nothing to make between two requests, one reading of the clock serves both.
      while (outbox.hasMade(index) && nowNanos < endNanos && !outbox.full() && !retiring) {
        outbox.add(index++, nowNanos);
        outbox.raiseFloor(nowNanos);
        nowNanos = outbox.sendNow(nowNanos);
      }
    }
    exit();
  }

  Outbox outbox() {
    return outbox;
  }

  /** Sends nothing that is due from this time on. */
  void endAt(long nanos) {
    endNanos = nanos;
  }

  /** Claims no further request. */
  void retire() {
    retiring = true;
  }

  boolean retiring() {
    return retiring;
  }

  boolean exited() {
    return exited;
  }

  /** Returns the time, which is then the due time or later. */
  private long await(long dueNanos) {
    long nowNanos = clock.nanos();
    if (nowNanos >= dueNanos) {
      return nowNanos;
    }
    if (spins) {
      clock.spinUntil(dueNanos);
    } else {
      clock.sleepUntil(dueNanos);
    }
    return clock.nanos();
  }

  /** Returns false once nothing more can be due before the end. */
  private boolean claim(Schedule schedule, Schedule.Ticket ticket) {
    while (!schedule.claim(ticket, endNanos)) {
      if (retiring || schedule.nextDueNanos() >= endNanos) {
        return false;
      }
      clock.sleepUntil(clock.nanos() + SCHEDULE_WAIT_NANOS);
    }
    return true;
  }

  private boolean awaitRoom() {
    while (outbox.full() && !retiring) {
      clock.sleepUntil(clock.nanos() + JOURNAL_WAIT_NANOS);
    }
    return !retiring;
  }

  private void exit() {
    outbox.raiseFloor(Long.MAX_VALUE);
    exited = true;
  }
}
