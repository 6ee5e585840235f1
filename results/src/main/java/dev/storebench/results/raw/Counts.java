package dev.storebench.results.raw;

/** Requests by outcome. */
public record Counts(long ok, long failed, long unknown, long notSent) {
  public static final Counts NONE = new Counts(0, 0, 0, 0);

  public long scheduled() {
    return ok + failed + unknown + notSent;
  }

  public Counts plus(Counts other) {
    return new Counts(
        ok + other.ok, failed + other.failed, unknown + other.unknown, notSent + other.notSent);
  }
}
