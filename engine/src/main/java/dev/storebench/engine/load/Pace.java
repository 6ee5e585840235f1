package dev.storebench.engine.load;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When requests are sent. The measured phase starts at time 0, so the warm-up lies before it.
 *
 * @param rate requests a second, or null for a closed loop
 * @param connections the workers of a closed loop, and those that an open loop starts with
 * @param seed decides the due times of Poisson arrivals
 */
public record Pace(
    @Nullable Double rate,
    Arrivals arrivals,
    int connections,
    int maxInFlight,
    Duration warmup,
    Duration duration,
    Duration timeout,
    long seed)
    implements Serializable {

  /** How many workers a store that stops answering would hold, with a margin for bursts. */
  public int mostWaiting() {
    double due = rate == null ? 0 : 1.2 * rate * timeout.toNanos() / 1e9;
    return (int) Math.min(maxInFlight, connections + due);
  }
}
