package dev.storebench.engine.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A load loop's workers. Only the loop's own thread calls it. */
final class Crew {
  /** A request that has been in the store this long holds its worker from other requests. */
  private static final long STUCK_NANOS = 1_000_000;

  private static final int SMALLEST_JOURNAL = 32;

  private final int depth;
  private final List<Worker> workers = new ArrayList<>();
  private final Clock clock;
  private final Demand demand;
  private final Pace pace;
  private final Congestion congestion;
  private final Consumer<Throwable> onCrash;
  private int hired;
  private int busy;
  private int stuck;
  private int overdue;

  Crew(Clock clock, Demand demand, Pace pace, Congestion congestion, Consumer<Throwable> onCrash) {
    this.congestion = congestion;
    this.clock = clock;
    this.demand = demand;
    this.pace = pace;
    this.onCrash = onCrash;
    int asked = pace.dispatch().pipeline();
    depth = asked > 1 && demand.lanes(1).isPresent() ? asked : 1;
  }

  /** The most requests that a worker has in flight. */
  int depth() {
    return depth;
  }

  /** Starts a worker, whose requests will be due from {@code fromNanos} to {@code endNanos}. */
  void hire(int journalCapacity, long fromNanos, long endNanos, Consumer<Worker> job) {
    Worker worker =
        new Worker(clock, outbox(journalCapacity, fromNanos), pace.dispatch().pacing(), endNanos);
    workers.add(worker);
    clock.start(
        "worker-" + ++hired,
        () -> {
          try {
            job.accept(worker);
          } catch (RuntimeException | Error e) {
            onCrash.accept(e);
          }
        });
  }

  /**
   * Drains every journal, and notes what the workers are doing.
   *
   * @return a time before which no claimed request is still open
   */
  long drain(Journal.Reader reader, long nowNanos) {
    long floorNanos = Long.MAX_VALUE;
    long timeoutNanos = pace.timeout().toNanos();
    busy = 0;
    stuck = 0;
    overdue = 0;
    for (int i = workers.size() - 1; i >= 0; i--) {
      Worker worker = workers.get(i);
      boolean exited = worker.exited();
      floorNanos = Math.min(floorNanos, worker.outbox().drain(reader, nowNanos));
      long sentNanos = worker.outbox().sentNanosInFlight();
      if (sentNanos != Journal.IDLE) {
        busy++;
        stuck += nowNanos - sentNanos >= STUCK_NANOS ? 1 : 0;
        overdue += nowNanos - sentNanos > timeoutNanos + timeoutNanos / 4 ? 1 : 0;
      } else if (exited) {
        workers.remove(i);
      }
    }
    return floorNanos;
  }

  int size() {
    return workers.size();
  }

  /** Whether the store held the workers at the last drain. One in ten may be between requests. */
  boolean heldByStore() {
    return busy >= workers.size() - workers.size() / 10;
  }

  int stuck() {
    return stuck;
  }

  /** The workers whose driver has plainly overrun the time-out. */
  int overdue() {
    return overdue;
  }

  /** Lets all but this many go, each after its present request. */
  void shrinkTo(int size) {
    int kept = 0;
    for (int i = 0; i < workers.size(); i++) {
      if (!workers.get(i).retiring() && ++kept > size) {
        workers.get(i).retire();
      }
    }
  }

  void endAt(long nanos) {
    workers.forEach(worker -> worker.endAt(nanos));
  }

  private Outbox outbox(int capacity, long fromNanos) {
    Journal first = new Journal(capacity, fromNanos);
    if (depth == 1) {
      return lane(
          pace.rate() == null ? demand.closedLoopSender(pace.connections()) : demand.sender(),
          first);
    }
    Demand.Lanes senders = demand.lanes(depth).orElseThrow();
    int share = Math.max(SMALLEST_JOURNAL, capacity / Integer.highestOneBit(depth));
    Lane[] lanes = new Lane[depth];
    Arrays.setAll(
        lanes, i -> lane(senders.sender(i), i == 0 ? first : new Journal(share, Long.MIN_VALUE)));
    return new Batch(clock, senders, lanes);
  }

  private Lane lane(Demand.Sender sender, Journal journal) {
    return new Lane(clock, sender, journal, congestion, pace.timeout().toNanos());
  }
}
