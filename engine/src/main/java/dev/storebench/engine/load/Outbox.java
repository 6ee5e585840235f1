package dev.storebench.engine.load;

/** The requests that one worker has made, from then until the tally has them. */
interface Outbox {
  /** The most requests that go together. */
  int depth();

  /** For the worker: whether it must wait for the tally. */
  boolean full();

  /** For the worker: none of its requests that have yet to end is due before this time. */
  void raiseFloor(long dueNanos);

  /** Makes a request, after those that wait to be sent. Their due times never fall. */
  void add(long index, long dueNanos);

  /** As {@link Demand.Sender#hasMade}. */
  boolean hasMade(long index);

  /** Sends the requests of an open loop, and drops those that are too late. */
  void sendDue(long nowNanos);

  /** Sends the requests of a closed loop, which are due now, and says when the last one ended. */
  long sendNow(long nowNanos);

  /** As {@link Journal#drain}. */
  long drain(Journal.Reader reader, long nowNanos);

  /** As {@link Journal#sentNanosInFlight}. */
  long sentNanosInFlight();
}
