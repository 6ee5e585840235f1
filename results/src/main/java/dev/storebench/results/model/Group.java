package dev.storebench.results.model;

import dev.storebench.config.Rate;
import dev.storebench.results.raw.Pair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The trials of one store and model under one workload at one entry of {@code rate}. Its figures
 * are those that the SLO judges, over the trials that were complete and valid.
 *
 * @param trials how many those are
 * @param unsound the others, which count in no figure here
 * @param sloMet in how many trials the SLO held; null without an SLO
 * @param capacity null unless the rate follows from it. It has a value for each search, which is
 *     null where no rate held
 * @param capacityAtLeast whether the harness gave out before the store in any of those searches
 * @param capacitySloMs the SLO of those searches
 * @param outageS each trial's longest; null without faults, as is the next
 * @param recoveryS each trial's longest, {@code rejoinS} included
 * @param lost each trial's sum, as under {@code require.lost}; null without faults or audits. A
 *     loss that an unsound trial verified is among them, last. A value is null only where a trial
 *     found none and could not verify that
 * @param toRejoin how many values of {@code recoveryS} are times to rejoin
 */
public record Group(
    String store,
    @Nullable String model,
    String workload,
    Rate asked,
    int trials,
    int unsound,
    Spread p50Ms,
    Spread p99Ms,
    Spread throughput,
    @Nullable Integer sloMet,
    @Nullable Spread capacity,
    boolean capacityAtLeast,
    @Nullable Double capacitySloMs,
    @Nullable Spread outageS,
    @Nullable Spread recoveryS,
    @Nullable Spread lost,
    int toRejoin) {
  /** The fewest sound trials that give an interval, and so a verdict. */
  public static final int FEWEST_TRIALS = 3;

  /** The values of a figure; none if the group lacks it. */
  public List<@Nullable Double> values(Figure figure) {
    return switch (figure) {
      case P50 -> p50Ms.values();
      case P99 -> p99Ms.values();
      case THROUGHPUT -> throughput.values();
      case CAPACITY -> capacity == null ? List.of() : capacity.values();
    };
  }

  /** Whether the trial is one of this group's, sound or not. */
  public boolean holds(TrialResult trial) {
    return pair().equals(trial.pair())
        && workload.equals(trial.workload())
        && asked.equals(trial.asked());
  }

  public Pair pair() {
    return new Pair(store, model);
  }
}
