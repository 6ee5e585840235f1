package dev.storebench.engine.load;

/** How due times are spread at a given rate. */
public enum Arrivals {
  /** At random, as requests from many independent users come. */
  POISSON,
  /** Evenly spaced. */
  EVEN
}
