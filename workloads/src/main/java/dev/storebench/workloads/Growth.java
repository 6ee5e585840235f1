package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import java.time.Duration;

/**
 * What a trial's requests add to the loaded data.
 *
 * @param values records and items
 */
public record Growth(long values, long counters) {
  public static final Growth NONE = new Growth(0, 0);

  /** At a rate in requests a second, over a length of time. */
  public static Growth of(PortableWorkload workload, long records, double rate, Duration time) {
    Mix mix = workload.mix();
    double seconds = time.toNanos() / 1e9;
    double lifetime = workload.ttl().meanSecondsWithin(seconds);
    double staying =
        mix.share(Operation.INSERT) - (mix.deletesItsInserts() ? mix.share(Operation.DELETE) : 0);
    return new Growth(
        Math.round(rate * (staying * lifetime + mix.share(Operation.APPEND) * seconds)),
        Math.min(records, Math.round(rate * mix.share(Operation.INCREMENT) * seconds)));
  }
}
