package dev.storebench.results.model;

/** The percentiles that results state. */
public enum Percentile {
  P50("p50", 2),
  P90("p90", 10),
  P99("p99", 100),
  P999("p99.9", 1_000);

  private final String label;
  private final long oneIn;

  Percentile(String label, long oneIn) {
    this.label = label;
    this.oneIn = oneIn;
  }

  /** The name for people, such as {@code p99.9}. */
  public String label() {
    return label;
  }

  /** How many of so many samples lie beyond this percentile. */
  public long beyond(long samples) {
    return samples / oneIn;
  }

  /** The place of this percentile among so many samples, counted from 1 at the fastest. */
  public long rank(long samples) {
    return samples - beyond(samples);
  }
}
