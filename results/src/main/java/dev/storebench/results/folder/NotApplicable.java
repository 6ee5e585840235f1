package dev.storebench.results.folder;

/** A store that cannot do what a workload asks, or what the model that the reason names does. */
public record NotApplicable(String store, String workload, String reason) {}
