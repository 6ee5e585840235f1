package dev.storebench.results.model;

import dev.storebench.config.Criteria;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.NotApplicable;
import dev.storebench.results.raw.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * All that a run showed: the root of result.json.
 *
 * @param version of the storebench that made the run
 * @param suite the resolved suite, without secrets
 * @param criteria what the trials were judged by, which may be other than the suite's
 * @param trials in the order in which they ran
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
    List<TrialResult> trials,
    List<Object> comparisons) {

  /** 3 if anything could not be measured; else 1 if a requirement was missed; else 0. */
  public int exitCode() {
    if (status != Status.COMPLETE
        || trials.isEmpty()
        || !trials.stream().allMatch(TrialResult::measured)) {
      return 3;
    }
    return trials.stream().allMatch(TrialResult::meetsRequirements) ? 0 : 1;
  }
}
