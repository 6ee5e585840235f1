package dev.storebench.results.model;

import dev.storebench.results.folder.Environment;
import java.time.Instant;
import java.util.Map;

/**
 * Where figures came from.
 *
 * @param label the name of the run's folder, made distinct where needed
 * @param version of storebench
 * @param suite resolved, and without secrets
 */
public record Origin(
    String label,
    Instant started,
    String version,
    Map<String, Object> suite,
    Environment environment) {}
