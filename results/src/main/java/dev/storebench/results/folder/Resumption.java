package dev.storebench.results.folder;

import java.time.Instant;
import java.util.List;

/**
 * A time at which a run was taken up again.
 *
 * @param version of storebench
 * @param setAside where the trials that had not finished now are, as paths from the run folder
 */
public record Resumption(
    Instant at, String version, Environment environment, List<String> setAside) {}
