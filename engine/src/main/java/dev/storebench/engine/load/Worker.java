package dev.storebench.engine.load;

import dev.storebench.engine.tally.Ending;
import java.util.concurrent.atomic.AtomicLong;

/** One thread that claims requests, sends them and enters them in its journal. */
final class Worker {
  /** A closed loop claims this many at once, so that workers seldom touch the shared counter. */
  private static final int BLOCK = 128;

  private static final long JOURNAL_WAIT_NANOS = 50_000;
  private static final long SCHEDULE_WAIT_NANOS = 200_000;

  private final Clock clock;
  private final Demand.Sender sender;
  private final Journal journal;
  private final Congestion congestion;
  private final long timeoutNanos;
  private final long requests;
  private volatile long endNanos;
  private volatile boolean retiring;
  private volatile boolean exited;

  Worker(
      Clock clock,
      Demand demand,
      Journal journal,
      Pace pace,
      long endNanos,
      Congestion congestion) {
    this.congestion = congestion;
    this.clock = clock;
    this.sender = demand.sender();
    this.requests = demand.size();
    this.journal = journal;
    this.timeoutNanos = pace.timeout().toNanos();
    this.endNanos = endNanos;
  }

  /** Sends each claimed request at its due time, or as soon after it as it can. */
  void runOpenLoop(Schedule schedule) {
    Schedule.Ticket ticket = new Schedule.Ticket();
    while (!retiring && awaitRoom() && claim(schedule, ticket)) {
      long dueNanos = ticket.dueNanos;
      journal.raiseFloor(dueNanos);
      int operation = sender.prepare(ticket.index, dueNanos);
      clock.sleepUntil(dueNanos);
      if (dueNanos >= endNanos) {
        break;
      }
      long nowNanos = clock.nanos();
      if (nowNanos - dueNanos > timeoutNanos) {
        journal.start(operation, dueNanos, nowNanos);
        journal.finish(dueNanos + timeoutNanos, Ending.NOT_SENT);
      } else {
        send(operation, dueNanos, nowNanos);
      }
    }
    exit();
  }

  /** Sends each request as soon as the last has ended. It is due when it is sent. */
  void runClosedLoop(AtomicLong nextIndex, long startNanos) {
    clock.sleepUntil(startNanos);
    long index = 0;
    long nowNanos = startNanos;
    // In blocks, a recorded read would overtake the write that it depends on.
    int block = requests == Demand.ENDLESS ? BLOCK : 1;
    while (awaitRoom()) {
      if ((index & (block - 1)) == 0) {
        index = nextIndex.getAndAdd(block);
      }
      if (index >= requests) {
        break;
      }
      int operation = sender.prepare(index++, nowNanos);
      nowNanos = clock.nanos();
      if (nowNanos >= endNanos) {
        break;
      }
      journal.raiseFloor(nowNanos);
      send(operation, nowNanos, nowNanos);
    }
    exit();
  }

  Journal journal() {
    return journal;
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

  private void send(int operation, long dueNanos, long sentNanos) {
    journal.start(operation, dueNanos, sentNanos);
    Ending ending = sender.send();
    long answerNanos = clock.nanos();
    if (answerNanos - sentNanos > timeoutNanos) {
      journal.finish(sentNanos + timeoutNanos, Ending.TIMED_OUT);
      if (ending.ok()) {
        congestion.answeredLate();
      }
    } else {
      journal.finish(answerNanos, ending);
    }
    sender.ended(ending);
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
    while (journal.full() && !retiring) {
      clock.sleepUntil(clock.nanos() + JOURNAL_WAIT_NANOS);
    }
    return !retiring;
  }

  private void exit() {
    journal.raiseFloor(Long.MAX_VALUE);
    exited = true;
  }
}
