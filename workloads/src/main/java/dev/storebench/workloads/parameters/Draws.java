package dev.storebench.workloads.parameters;

import org.jspecify.annotations.Nullable;

/**
 * The parameters of every request. A value follows from the seed, the parameter's name and the
 * request's place alone, whichever others are asked for. Any thread may ask.
 */
public interface Draws {
  /**
   * One request of the load, which is the same in every trial.
   *
   * @param index counted from 0 for each operation
   * @param walked a key that takes the index as its value, or null
   */
  Draw loading(String operation, long index, @Nullable String walked);

  /** One request after the load, counted from 0 in each trial. */
  Draw request(int trial, long index);
}
