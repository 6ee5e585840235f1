package dev.storebench.workloads;

import dev.storebench.config.Value;
import java.util.List;
import java.util.Optional;

/**
 * A workload as it was read. What it says about the run are defaults that the suite and the flags
 * override.
 *
 * @param warnings whole sentences, each starting with its place
 * @param duration text with its unit
 */
public record Reading(
    Workload workload,
    List<String> warnings,
    Optional<Value> records,
    Optional<Value> rate,
    Optional<Value> connections,
    Optional<Value> duration) {
  public Reading {
    warnings = List.copyOf(warnings);
  }

  Reading(Workload workload, List<String> warnings) {
    this(
        workload, warnings, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
  }
}
