package dev.storebench.engine.load;

import dev.storebench.engine.tally.Ending;

/** An outbox for one request at a time. */
final class Lane implements Outbox {
  private final Clock clock;
  private final Demand.Sender sender;
  private final Journal journal;
  private final Congestion congestion;
  private final long timeoutNanos;
  private int operation;
  private long dueNanos;
  private long sentNanos;

  Lane(
      Clock clock,
      Demand.Sender sender,
      Journal journal,
      Congestion congestion,
      long timeoutNanos) {
    this.clock = clock;
    this.sender = sender;
    this.journal = journal;
    this.congestion = congestion;
    this.timeoutNanos = timeoutNanos;
  }

  @Override
  public int depth() {
    return 1;
  }

  @Override
  public boolean full() {
    return journal.full();
  }

  @Override
  public void raiseFloor(long floorNanos) {
    journal.raiseFloor(floorNanos);
  }

  @Override
  public void add(long index, long due) {
    dueNanos = due;
    operation = sender.prepare(index, due);
  }

  @Override
  public void sendDue(long nowNanos) {
    if (startIfInTime(nowNanos)) {
      send();
    }
  }

  @Override
  public long sendNow(long nowNanos) {
    startNow(nowNanos);
    return send();
  }

  @Override
  public boolean hasMade(long index) {
    return sender.hasMade(index);
  }

  @Override
  public long drain(Journal.Reader reader, long nowNanos) {
    return journal.drain(reader, nowNanos, timeoutNanos);
  }

  @Override
  public long sentNanosInFlight() {
    return journal.sentNanosInFlight();
  }

  /** Enters the request as sent, or else as dropped. */
  boolean startIfInTime(long nowNanos) {
    sentNanos = nowNanos;
    journal.start(operation, dueNanos, nowNanos);
    if (nowNanos - dueNanos > timeoutNanos) {
      journal.finish(dueNanos + timeoutNanos, Ending.NOT_SENT);
      return false;
    }
    return true;
  }

  void startNow(long nowNanos) {
    sentNanos = nowNanos;
    journal.start(operation, nowNanos, nowNanos);
  }

  void finish(long answerNanos, Ending ending) {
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

  private long send() {
    Ending ending = sender.send();
    long answerNanos = clock.nanos();
    finish(answerNanos, ending);
    return answerNanos;
  }
}
