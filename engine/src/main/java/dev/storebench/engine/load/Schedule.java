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

  /** Claims the next request if it is due before the limit. */
  boolean claim(Ticket ticket, long beforeNanos);

  /** The due time of the first request that nobody has claimed. */
  long nextDueNanos();

  /** About how many requests fall due in this length of time, from the first unclaimed one on. */
  long requestsIn(long nanos);
}
