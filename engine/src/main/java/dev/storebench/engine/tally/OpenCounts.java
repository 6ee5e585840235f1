package dev.storebench.engine.tally;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Outcome;
import java.util.Arrays;

/** {@link Counts} that are still being added to. */
@SuppressWarnings("EnumOrdinal") // Arrays, since an EnumMap would box the counts.
final class OpenCounts {
  private final long[] counts = new long[Outcome.values().length];

  void add(Outcome outcome) {
    counts[outcome.ordinal()]++;
  }

  Counts toCounts() {
    return new Counts(
        of(Outcome.OK), of(Outcome.FAILED), of(Outcome.UNKNOWN), of(Outcome.NOT_SENT));
  }

  void clear() {
    Arrays.fill(counts, 0);
  }

  private long of(Outcome outcome) {
    return counts[outcome.ordinal()];
  }
}
