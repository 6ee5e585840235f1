package dev.storebench.engine.load;

/**
 * The due times of an open loop. They do not depend on what the store does, or on how many threads
 * claim them, and they never fall.
 */
public interface Schedule {
  /** One thread's latest claim. */
  final class Ticket {
    long index;
    long dueNanos;
  }

  /** Claims the next request if it is known, and due before the limit. It never waits. */
  boolean claim(Ticket ticket, long beforeNanos);

  /**
   * The due time of the first request that nobody has claimed: the earliest that it can be while
   * that request is not known, and {@link Long#MAX_VALUE} if none is left.
   */
  long nextDueNanos();

  /** About how many requests fall due in this length of time, from the first unclaimed one on. */
  long requestsIn(long nanos);

  /** Whether the measured phase is over at this time, if the claimed requests have ended. */
  default boolean exhausted(long nowNanos) {
    return false;
  }

  /** For how long after this due time the schedule itself did not know of its requests. */
  default long lateNanos(long dueNanos) {
    return 0;
  }
}
