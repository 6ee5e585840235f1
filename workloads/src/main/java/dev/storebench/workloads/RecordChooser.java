package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SplitMix;
import org.jspecify.annotations.Nullable;

/** Decides which record a request is about. Shared by all workers of a trial. */
final class RecordChooser {
  /** A record number that is never loaded or inserted. */
  private static final long ABSENT = Long.MAX_VALUE;

  /** The inserts that are remembered, at 2 bits each: 8 MB. */
  private static final int WINDOW = 1 << 25;

  private static final int SMALLEST_WINDOW = 32;
  private static final int ATTEMPTS = 32;

  /** Enough while one in a thousand of a part's numbers exists. */
  private static final int ATTEMPTS_WITH_SPARE = 10_000;

  private final long loaded;
  private final long firstChosen;
  private final long firstFresh;
  private final Popularity amongLoaded;
  private final @Nullable Popularity withSpare;
  private final long sequenceStart;
  private final KeyDistribution.@Nullable ByAge byAge;
  private final boolean deletesItsInserts;
  private final Inserts inserts;

  RecordChooser(DataSet data, long sequenceStart, long firstNew, YcsbJob.Part part) {
    firstChosen = part.first();
    firstFresh = data.records() + firstNew;
    KeyDistribution distribution = data.workload().keys().distribution();
    Mix mix = data.workload().mix();
    loaded = data.records();
    amongLoaded = new Popularity(data.workload().keys(), part.count());
    withSpare =
        part.spare() == 0
            ? null
            : new Popularity(data.workload().keys(), part.count() + part.spare());
    this.sequenceStart = sequenceStart;
    byAge =
        mix.has(Operation.INSERT) && distribution instanceof KeyDistribution.ByAge age ? age : null;
    deletesItsInserts = mix.deletesItsInserts();
    inserts =
        new Inserts(
            byAge != null || withSpare != null || deletesItsInserts ? WINDOW : SMALLEST_WINDOW);
  }

  /** A record number that no other request has had. */
  long fresh() {
    return firstFresh + inserts.claim();
  }

  /** Notes that the store holds a record from {@link #fresh}. */
  void inserted(long recordNumber) {
    inserts.acknowledge(recordNumber - firstFresh);
  }

  /**
   * One of the first {@code records} numbers, or of a part of them, which are also those of the
   * counters.
   */
  long loaded(long index, long dueNanos, long bits) {
    return firstChosen + amongLoaded.pick(sequenceStart + index, dueNanos, bits);
  }

  /** A loaded record, or one whose insert was acknowledged. */
  long existing(long index, long dueNanos, long bits) {
    if (byAge == null) {
      return withSpare == null
          ? loaded(index, dueNanos, bits)
          : among(withSpare, index, dueNanos, bits);
    }
    long end = inserts.end();
    long recent = end - inserts.start(end);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      long age = byAge.age(SplitMix.draw(bits, attempt), loaded, loaded + recent);
      if (age >= recent) {
        return loaded - 1 - (age - recent);
      }
      if (inserts.isAcknowledged(end - 1 - age)) {
        return firstFresh + end - 1 - age;
      }
    }
    return loaded(index, dueNanos, bits);
  }

  private long among(Popularity numbers, long index, long dueNanos, long bits) {
    for (int attempt = 0; attempt < ATTEMPTS_WITH_SPARE; attempt++) {
      long number = firstChosen + numbers.pick(index, dueNanos, SplitMix.draw(bits, attempt));
      if (number < firstFresh || inserts.isAcknowledged(number - firstFresh)) {
        return number;
      }
    }
    return loaded(index, dueNanos, bits);
  }

  long toDelete(long index, long dueNanos, long bits) {
    if (!deletesItsInserts) {
      return existing(index, dueNanos, bits);
    }
    long oldest = inserts.takeOldest();
    return oldest == Inserts.NONE ? ABSENT : firstFresh + oldest;
  }
}
