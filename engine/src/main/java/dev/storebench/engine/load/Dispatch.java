package dev.storebench.engine.load;

import java.io.Serializable;

/**
 * How workers put requests to the store.
 *
 * @param pipeline the most requests that one worker sends together
 */
public record Dispatch(Pacing pacing, int pipeline) implements Serializable {
  public static final Dispatch DEFAULT = new Dispatch(Pacing.SLEEP, 1);
}
