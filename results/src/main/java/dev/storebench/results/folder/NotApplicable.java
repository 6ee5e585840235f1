package dev.storebench.results.folder;

/** A store that was not run, because it cannot do what a workload asks. */
public record NotApplicable(String store, String workload, String reason) {}
