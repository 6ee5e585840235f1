package dev.storebench.results.model;

import dev.storebench.results.raw.Pair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One search for the highest rate at which a store holds the SLO.
 *
 * @param sloMs the p99 that it searched by, which a later report cannot change
 * @param rate confirmed by a full-length run; null if none held, or the search did not finish
 * @param missedAt the lowest rate that did not hold; null if there was none
 * @param message the finding as a sentence without the store's name, such as "Its capacity is..."
 * @param steps in the order in which they ran
 */
public record Capacity(
    String store,
    @Nullable String model,
    String workload,
    int trial,
    double sloMs,
    Finding finding,
    @Nullable Double rate,
    @Nullable Double missedAt,
    String message,
    List<Step> steps) {
  /** This search as one of a joined run's. */
  public Capacity of(String name, String runLabel) {
    List<Step> moved =
        steps.stream()
            .map(
                step ->
                    new Step(
                        step.rate,
                        step.full,
                        step.outcome,
                        step.p99Ms,
                        step.throughput,
                        runLabel + "/" + step.folder))
            .toList();
    return new Capacity(
        name, model, workload, trial, sloMs, finding, rate, missedAt, message, moved);
  }

  /** How the search ended. */
  public enum Finding {
    FOUND,
    /** The harness gave out first. */
    AT_LEAST,
    /** Even the lowest rate missed the SLO. */
    NONE,
    UNFINISHED
  }

  /**
   * One trial of the search.
   *
   * @param rate null for the closed loop that says where to start
   * @param full whether it had the suite's whole {@code duration}
   */
  public record Step(
      @Nullable Double rate,
      boolean full,
      Outcome outcome,
      @Nullable Double p99Ms,
      double throughput,
      String folder) {}

  /** What a step showed. */
  public enum Outcome {
    HELD,
    /** Its p99 was above the SLO. */
    MISSED,
    /** The store fell behind the schedule. */
    OVERLOADED,
    /** It missed, and the harness's own lateness may be why. */
    HARNESS_LATE,
    /** The trial failed or was cut short. */
    BROKEN
  }

  public Pair pair() {
    return new Pair(store, model);
  }
}
