package dev.storebench.results.folder;

import dev.storebench.config.Criteria;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a run set out to do.
 *
 * @param version of storebench
 * @param suite the resolved suite as maps, lists and scalars, already free of secrets
 */
public record RunHeader(
    String name,
    String version,
    Instant started,
    int plannedTrials,
    Map<String, Object> suite,
    Criteria criteria,
    Environment environment,
    List<NotApplicable> notApplicable) {}
