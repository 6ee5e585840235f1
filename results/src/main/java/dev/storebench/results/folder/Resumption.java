package dev.storebench.results.folder;

import java.time.Instant;
import java.util.List;

/**
 * A time at which a run was taken up again.
 *
 * @param version of storebench
 */
public record Resumption(
    Instant at, String version, Environment environment, List<Attempt> setAside) {
  /**
   * A trial that had to be repeated.
   *
   * @param folder where it now is, as a path from the run folder
   */
  public record Attempt(String folder, String cause) {}
}
