package dev.storebench.engine.load;

import dev.storebench.engine.tally.Ending;

/**
 * An outbox for requests that are sent together. Each has a lane, and so a journal, of its own, and
 * the first lane keeps the floor for all.
 */
final class Batch implements Outbox, Demand.Endings {
  private final Clock clock;
  private final Demand.Lanes senders;
  private final Lane[] lanes;
  private int size;
  private int unanswered;

  // The last answer is entered once the store has returned, so that a hang until then shows.
  private int lastLane;
  private long lastNanos;
  private Ending lastEnding = Ending.OK;

  /** Whether some requests may be in their journals while others have yet to be entered. */
  private volatile boolean starting;

  Batch(Clock clock, Demand.Lanes senders, Lane[] lanes) {
    this.clock = clock;
    this.senders = senders;
    this.lanes = lanes;
  }

  @Override
  public int depth() {
    return lanes.length;
  }

  @Override
  public boolean full() {
    for (Lane lane : lanes) {
      if (lane.full()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void raiseFloor(long dueNanos) {
    lanes[0].raiseFloor(dueNanos);
  }

  @Override
  public void add(long index, long dueNanos) {
    lanes[size++].add(index, dueNanos);
  }

  @Override
  public void sendDue(long nowNanos) {
    starting = true;
    int dropped = 0;
    for (int lane = 0; lane < size; lane++) {
      dropped += lanes[lane].startIfInTime(nowNanos) ? 0 : 1;
    }
    send(dropped);
  }

  @Override
  public long sendNow(long nowNanos) {
    starting = true;
    for (int lane = 0; lane < size; lane++) {
      lanes[lane].startNow(nowNanos);
    }
    send(0);
    return lastNanos;
  }

  @Override
  public boolean hasMade(long index) {
    return false;
  }

  @Override
  public void ended(int lane, Ending ending) {
    long nowNanos = clock.nanos();
    if (--unanswered > 0) {
      lanes[lane].finish(nowNanos, ending);
    } else {
      lastLane = lane;
      lastNanos = nowNanos;
      lastEnding = ending;
    }
  }

  /** The requests share a time of sending, so once all are entered, all are overdue if one is. */
  @Override
  public long drain(Journal.Reader reader, long nowNanos) {
    long floorNanos = drainAll(reader, nowNanos);
    if (floorNanos != Long.MAX_VALUE) {
      return floorNanos;
    }
    // Those that were entered during the first pass are settled by a second.
    return starting ? Long.MIN_VALUE : drainAll(reader, nowNanos);
  }

  @Override
  public long sentNanosInFlight() {
    long sentNanos = Journal.IDLE;
    for (int lane = 0; lane < lanes.length && sentNanos == Journal.IDLE; lane++) {
      sentNanos = lanes[lane].sentNanosInFlight();
    }
    return sentNanos;
  }

  private long drainAll(Journal.Reader reader, long nowNanos) {
    long floorNanos = Long.MIN_VALUE;
    for (Lane lane : lanes) {
      floorNanos = Math.max(floorNanos, lane.drain(reader, nowNanos));
    }
    return floorNanos;
  }

  private void send(int fromLane) {
    starting = false;
    unanswered = size - fromLane;
    if (unanswered > 0) {
      senders.send(fromLane, size, this);
      lanes[lastLane].finish(lastNanos, lastEnding);
    }
    size = 0;
  }
}
