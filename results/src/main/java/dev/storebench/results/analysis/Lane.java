package dev.storebench.results.analysis;

import dev.storebench.results.raw.Slice;

/** The two classes of requests that are judged apart. */
enum Lane {
  READS,
  WRITES;

  Slice.Traffic of(Slice slice) {
    return this == READS ? slice.reads() : slice.writes();
  }
}
