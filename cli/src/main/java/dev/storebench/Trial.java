package dev.storebench;

import dev.storebench.results.model.Loss;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.WorstRecovery;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * One store and model under one workload at one rate, once. Its figures are those that {@code
 * require} judges: with faults, throughput and latency cover the time before the first one. A
 * figure that could not be had is empty, never 0.
 */
public final class Trial {
  private final TrialResult result;

  Trial(TrialResult result) {
    this.result = result;
  }

  /** The store's {@code name} in the suite, which defaults to its type. */
  public String store() {
    return result.store();
  }

  /** The data model's name. Empty for a portable workload. */
  public Optional<String> model() {
    return Optional.ofNullable(result.model());
  }

  /** The workload's name. */
  public String workload() {
    return result.workload();
  }

  /** The requests due each second. Empty in a closed loop, where latency is service time. */
  public OptionalDouble rate() {
    Double rate = result.rate();
    return rate == null ? OptionalDouble.empty() : OptionalDouble.of(rate);
  }

  /** Ok requests a second. Empty if no request was due, as before a fault at the very start. */
  public OptionalDouble throughput() {
    return result.judged().requests().scheduled() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(result.judged().throughput());
  }

  /** The median latency from the due time. Empty if it falls among requests that were not ok. */
  public Optional<Duration> p50() {
    return Optional.ofNullable(result.judged().latencyMs().p50()).map(Trial::ofMillis);
  }

  /** The p99 latency from the due time. Empty if it falls among requests that were not ok. */
  public Optional<Duration> p99() {
    return Optional.ofNullable(result.judged().latencyMs().p99()).map(Trial::ofMillis);
  }

  /**
   * The longest time to recover from a fault, or to rejoin after one. Empty if no fault struck, or
   * if the store was not seen to recover from each.
   */
  public Optional<Duration> recovery() {
    return WorstRecovery.of(result.faults()).map(worst -> ofMillis(worst.seconds() * 1000));
  }

  /**
   * How many of the acknowledged writes, loaded records and increments that were read back are
   * gone, plus increments applied too often, plus all that broke the workload's {@code expect}.
   * Empty if nothing was read back, or if the read-back fell short.
   */
  public OptionalLong lost() {
    Loss loss = result.loss();
    return loss.doubt() == null ? OptionalLong.of(loss.found()) : OptionalLong.empty();
  }

  @Override
  public String toString() {
    return "%s (%s at %s, trial %s)"
        .formatted(result.pair().label(), workload(), result.asked().label(), result.trial());
  }

  private static Duration ofMillis(double millis) {
    return Duration.ofNanos(Math.round(millis * 1e6));
  }
}
