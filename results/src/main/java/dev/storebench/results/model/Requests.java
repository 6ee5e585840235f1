package dev.storebench.results.model;

import dev.storebench.results.raw.Counts;

/** Requests by outcome. The four outcomes sum to {@code scheduled}. */
public record Requests(long scheduled, long ok, long failed, long unknown, long notSent) {
  public static Requests of(Counts counts) {
    return new Requests(
        counts.scheduled(), counts.ok(), counts.failed(), counts.unknown(), counts.notSent());
  }

  public long notOk() {
    return scheduled - ok;
  }

  /** From 0 to 1; 0 when nothing was scheduled. */
  public double notOkShare() {
    return scheduled == 0 ? 0 : (double) notOk() / scheduled;
  }
}
