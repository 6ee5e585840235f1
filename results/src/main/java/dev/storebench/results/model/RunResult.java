package dev.storebench.results.model;

import dev.storebench.config.Criteria;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.NotApplicable;
import dev.storebench.results.raw.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a run showed: the root of result.json.
 *
 * @param version of the storebench that made the run
 * @param suite the resolved suite, without secrets
 * @param criteria what the trials were judged by, which may be other than the suite's
 * @param joined the runs that this result joins, of which the first gave the other keys; empty for
 *     a single run
 * @param differences sentences on what differs between those runs, or since a resumed run began; to
 *     be read first
 * @param trials in the order in which they ran, without the steps of capacity searches
 * @param groups by workload, rate and store
 * @param gate null unless the suite has a baseline
 */
public record RunResult(
    int format,
    Status status,
    String name,
    String version,
    Instant started,
    int plannedTrials,
    Map<String, Object> suite,
    Criteria criteria,
    Environment environment,
    List<NotApplicable> notApplicable,
    List<Origin> joined,
    List<String> differences,
    List<TrialResult> trials,
    List<Capacity> capacities,
    List<Group> groups,
    List<Comparison> comparisons,
    @Nullable Gate gate) {

  /** This result, held against a baseline. */
  public RunResult withGate(Gate checked) {
    return new RunResult(
        format,
        status,
        name,
        version,
        started,
        plannedTrials,
        suite,
        criteria,
        environment,
        notApplicable,
        joined,
        differences,
        trials,
        capacities,
        groups,
        comparisons,
        checked);
  }

  /** Whether all that was planned was measured soundly. */
  public boolean measured() {
    return status == Status.COMPLETE
        && !trials.isEmpty()
        && trials.stream().allMatch(TrialResult::measured)
        && capacities.stream().noneMatch(one -> one.finding() == Capacity.Finding.UNFINISHED);
  }

  /**
   * 3 if anything could not be measured; else 1 if a requirement or the gate was missed; else 0.
   */
  public int exitCode() {
    if (!measured()) {
      return 3;
    }
    if (!trials.stream().allMatch(TrialResult::meetsRequirements)) {
      return 1;
    }
    return gate == null ? 0 : gate.exitCode();
  }
}
