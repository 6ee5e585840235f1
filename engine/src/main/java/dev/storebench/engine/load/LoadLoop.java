package dev.storebench.engine.load;

import dev.storebench.engine.tally.Ending;
import dev.storebench.engine.tally.Tally;
import dev.storebench.workloads.NamedOperation;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One warm-up and one measured phase. Workers send; the thread that calls {@link #run} wakes every
 * millisecond to tally what has ended, settle what is overdue, and add workers when the store holds
 * them all. It never calls the store, so it ends on time whatever the store does.
 */
public final class LoadLoop {
  private static final long TICK_NANOS = 1_000_000;
  private static final int MOST_HIRES_PER_TICK = 64;
  private static final int MOST_DROPS_PER_TICK = 200_000;
  private static final int SPARE_JOURNAL = 256;

  private final Clock clock;
  private final Pace pace;
  private final Tally tally;
  private final LongPredicate storeHoldsCpu;
  private final Crew crew;
  private final Congestion congestion;
  private final Stalls stalls;
  private final Demand demand;
  private final List<NamedOperation> operations;
  private final Demand.Sender dropped;
  private final Journal.Reader reader;
  private final Schedule.Ticket ticket = new Schedule.Ticket();
  private final long timeoutNanos;
  private final int firstWorkers;
  private final boolean overlaps;
  private final @Nullable Schedule schedule;
  private final AtomicLong nextInClosedLoop = new AtomicLong();
  private long endNanos;

  /** Nothing that has been tallied so far lies beyond this time. */
  private long talliedNanos = Long.MIN_VALUE;

  /** Every request that began before this time has been tallied. */
  private long settledNanos = Long.MIN_VALUE;

  private boolean ranOut;

  /** Requests due up to this time waited for the store, so their lateness is not the harness's. */
  private long excusedUntilNanos = Long.MIN_VALUE;

  /** Whether a backlog stands that built up while no more workers could be added. */
  private boolean heldBack;

  private volatile boolean stopAsked;
  private volatile @Nullable Throwable crash;

  /**
   * Prepares a loop.
   *
   * @param clock reads 0 at the start of the measured phase
   * @param storeHoldsCpu says, given the time, whether an embedded store's own work may be what
   *     delays the harness
   */
  public LoadLoop(Clock clock, Demand demand, Pace pace, Tally tally, LongPredicate storeHoldsCpu) {
    this.clock = clock;
    this.pace = pace;
    this.tally = tally;
    this.storeHoldsCpu = storeHoldsCpu;
    timeoutNanos = pace.timeout().toNanos();
    firstWorkers =
        pace.rate() == null ? pace.connections() : Math.min(pace.connections(), pace.maxInFlight());
    congestion = new Congestion(timeoutNanos, firstWorkers, -pace.warmup().toNanos());
    crew = new Crew(clock, demand, pace, congestion, e -> crash = e);
    stalls = new Stalls(TICK_NANOS, timeoutNanos);
    this.demand = demand;
    operations = demand.operations();
    dropped = demand.sender();
    overlaps = demand.overlaps();
    endNanos = pace.duration().toNanos();
    Double rate = pace.rate();
    schedule = rate == null ? null : demand.schedule(pace, rate);
    reader = rate == null ? this::endedInClosedLoop : this::ended;
  }

  /** Returns when every request has ended: at most two time-outs after the measured phase. */
  public void run() {
    demand.begin(clock);
    hireFirstWorkers();
    try {
      while (tick() < endNanos) {
        clock.sleepUntil(clock.nanos() + TICK_NANOS);
      }
    } finally {
      crew.shrinkTo(0);
      demand.end();
    }
  }

  /** After {@link #run}: when the loop had the answer to its last request, if it got so far. */
  public OptionalLong ranOutNanos() {
    return ranOut ? OptionalLong.of(endNanos) : OptionalLong.empty();
  }

  /** Ends the measured phase now. Requests that are already due still count. Any thread may ask. */
  public void stop() {
    stopAsked = true;
  }

  private void hireFirstWorkers() {
    long startNanos = -pace.warmup().toNanos();
    // Room for tens of milliseconds at millions of requests a second, shared among the workers.
    int capacity = Integer.highestOneBit(Math.max(SPARE_JOURNAL, (1 << 17) / firstWorkers));

    for (int i = 0; i < firstWorkers; i++) {
      crew.hire(
          capacity,
          startNanos,
          endNanos,
          schedule == null
              ? worker -> worker.runClosedLoop(nextInClosedLoop, demand.size(), startNanos)
              : worker -> worker.runOpenLoop(schedule));
    }
  }

  /** Returns the time before which every request has ended and been tallied. */
  private long tick() {
    Throwable workerCrash = crash;
    if (workerCrash != null) {
      throw new IllegalStateException("a worker crashed: " + workerCrash, workerCrash);
    }
    long nowNanos = clock.nanos();
    if (stopAsked && nowNanos < endNanos) {
      endNanos = nowNanos;
      crew.endAt(endNanos);
      tally.endAt(endNanos);
    }
    boolean storeBusy = storeHoldsCpu.test(nowNanos);
    stalls.awakeAt(nowNanos, storeBusy);
    if (heldBack || storeBusy) {
      excusedUntilNanos = nowNanos + TICK_NANOS;
    }
    // Read before the journals: a request that is claimed in between is then covered by this bound.
    long unclaimedNanos = schedule == null ? nowNanos : schedule.nextDueNanos();
    boolean allClaimed =
        schedule == null
            ? nextInClosedLoop.get() >= demand.size()
            : schedule.exhausted(talliedNanos);
    long openNanos = crew.drain(reader, nowNanos);
    if (schedule != null) {
      keepUp(schedule, nowNanos);
    }
    if (allClaimed && openNanos == Long.MAX_VALUE && talliedNanos < endNanos) {
      ranOut = true;
      endNanos = talliedNanos;
      tally.endAt(endNanos);
    }
    settledNanos = Math.max(settledNanos, Math.min(nowNanos, Math.min(unclaimedNanos, openNanos)));
    tally.flushBefore(settledNanos);
    talliedNanos = Math.max(talliedNanos, settledNanos);
    return settledNanos;
  }

  private void keepUp(Schedule schedule, long nowNanos) {
    int mostWorkers = pace.maxInFlight() / crew.depth();
    int useful =
        overlaps
            ? Math.max(firstWorkers, congestion.limit(nowNanos) / crew.depth())
            : firstWorkers + crew.overdue();
    if (crew.size() > useful) {
      crew.shrinkTo(useful);
    }
    long nextDueNanos = schedule.nextDueNanos();
    if (nextDueNanos >= Math.min(nowNanos, endNanos)) {
      heldBack = false;
      congestion.caughtUp();
      return;
    }
    if (crew.heldByStore()) {
      int room = Math.min(useful, mostWorkers) - crew.size();
      if (room <= 0) {
        heldBack = true;
        excusedUntilNanos = nowNanos + TICK_NANOS;
      }
      long waiting = schedule.requestsIn(nowNanos - nextDueNanos) + 1;
      if (overlaps ? crew.size() >= mostWorkers : crew.size() + waiting - 1 >= pace.maxInFlight()) {
        tally.inFlightLimitReached(nextDueNanos);
      }
      long wanted = Math.max(1, Math.min(2 * waiting, crew.stuck()));
      for (int i = 0; i < Math.min(wanted, Math.min(room, MOST_HIRES_PER_TICK)); i++) {
        crew.hire(SPARE_JOURNAL, nextDueNanos, endNanos, worker -> worker.runOpenLoop(schedule));
      }
    }
    long expiredBeforeNanos = Math.min(nowNanos - timeoutNanos, endNanos);
    for (int i = 0; i < MOST_DROPS_PER_TICK && schedule.claim(ticket, expiredBeforeNanos); i++) {
      long expiryNanos = ticket.dueNanos + timeoutNanos;
      int operation = dropped.operationAt(ticket.index);
      ended(operation, ticket.dueNanos, expiryNanos, expiryNanos, 0, Ending.NOT_SENT);
    }
  }

  /**
   * A request is stamped with the end of the one before it. If that one was settled as overdue
   * after the stamp was taken, this one had not begun by then.
   */
  private void endedInClosedLoop(
      int operation, long dueNanos, long sentNanos, long endNanos, long heldNanos, Ending ending) {
    long beganNanos = Math.max(sentNanos, settledNanos);
    long answerNanos = Math.max(endNanos, beganNanos);
    talliedNanos = Math.max(talliedNanos, answerNanos + 1);
    tally.add(operation, beganNanos, beganNanos, answerNanos, 0, ending);
  }

  private void ended(
      int operation, long dueNanos, long sentNanos, long endNanos, long heldNanos, Ending ending) {
    long ownNanos = sentNanos - dueNanos;
    if (dueNanos <= excusedUntilNanos) {
      ownNanos = stalls.within(dueNanos, sentNanos);
    } else if (heldNanos > 0 && !overlaps) {
      // It waited for a connection, too briefly for a tick to see.
      ownNanos = Math.max(ownNanos - heldNanos, stalls.within(dueNanos, sentNanos));
    }
    // The backlog after a late schedule fills the store, and would pass for the store's doing.
    long unknownNanos = schedule == null ? 0 : schedule.lateNanos(dueNanos);
    ownNanos = Math.max(ownNanos, Math.min(unknownNanos, sentNanos - dueNanos));
    long latenessNanos = Math.min(ownNanos, timeoutNanos);
    talliedNanos = Math.max(talliedNanos, endNanos + 1);
    if (ending.ok()) {
      congestion.answered(operations.get(operation).writes(), endNanos - sentNanos);
    }
    tally.add(operation, dueNanos, sentNanos, endNanos, latenessNanos, ending);
  }
}
