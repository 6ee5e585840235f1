package dev.storebench.engine.load;

import dev.storebench.adapters.api.Store;
import dev.storebench.engine.tally.Ending;
import dev.storebench.workloads.NamedOperation;
import java.util.List;
import java.util.Optional;

/** A trial's requests on one store. They are numbered from 0, and any worker sends any of them. */
public interface Demand {
  /** The {@link #size} of requests that are generated. */
  long ENDLESS = Long.MAX_VALUE;

  /** The operations that they may have. A {@link Sender} names one by its place in this list. */
  List<NamedOperation> operations();

  /** As {@link Store#overlapsRequests()}. */
  boolean overlaps();

  /** A sender for one thread. */
  Sender sender();

  /**
   * A sender for one of so many threads, each of which takes rising runs of {@link Worker#BLOCK}
   * indexes.
   */
  default Sender closedLoopSender(int workers) {
    return sender();
  }

  /** Senders for one thread that send together. Empty unless the store can take all requests so. */
  default Optional<Lanes> lanes(int count) {
    return Optional.empty();
  }

  /** The due times of an open loop. */
  default Schedule schedule(Pace pace, double rate) {
    return new PacedSchedule(pace, rate);
  }

  /** As {@link Pace#mostWaiting()}, at the peak of its own schedule. */
  default int mostWaiting(Pace pace) {
    return pace.mostWaiting();
  }

  /** How many requests there are. A closed loop ends with the last, and sends them in order. */
  default long size() {
    return ENDLESS;
  }

  /** Hears that the load begins. From now on, each request is prepared or dropped once. */
  default void begin(Clock clock) {}

  /** Hears that the load has ended. */
  default void end() {}

  /** How long a closed loop's workers have together waited for requests in the measured phase. */
  default long waitedNanos() {
    return 0;
  }

  /** One thread's senders, numbered from 0. */
  interface Lanes {
    Sender sender(int lane);

    /**
     * Sends what some lanes last made, and tells each one's ending once, as soon as it is known.
     */
    void send(int fromLane, int toLane, Endings endings);
  }

  /** Hears how a lane's request ended. */
  interface Endings {
    void ended(int lane, Ending ending);
  }

  /** Makes and sends one thread's requests, one at a time. */
  interface Sender {
    /**
     * Makes a request, outside its time, and gives its operation.
     *
     * @param dueNanos in a closed loop, when the thread's last request ended
     */
    int prepare(long index, long dueNanos);

    /** Whether this later request was made with the last, so that preparing it takes no time. */
    default boolean hasMade(long index) {
      return false;
    }

    /** The operation of a request that is dropped before it is made. */
    int operationAt(long index);

    /** Sends the request last made, and blocks for as long as the store does. */
    Ending send();

    /** Hears how that request ended, however late, once its time has been taken. */
    void ended(Ending ending);
  }
}
