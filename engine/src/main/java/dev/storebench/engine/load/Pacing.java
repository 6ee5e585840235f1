package dev.storebench.engine.load;

/** How a worker waits for a request's due time. */
public enum Pacing {
  /** It leaves the processor to others, and is as late as the system wakes it. */
  SLEEP,
  /** It wakes early and watches the clock, which can take every core. */
  SPIN
}
