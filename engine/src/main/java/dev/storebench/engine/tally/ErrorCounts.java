package dev.storebench.engine.tally;

import dev.storebench.results.raw.Interval;
import java.util.ArrayList;
import java.util.List;

/** Errors by class and outcome, each with the first message seen. */
final class ErrorCounts {
  /** An adapter that makes a class of every message must not fill the memory. */
  private static final int MOST_CLASSES = 32;

  private final List<Ending> samples = new ArrayList<>();
  private final long[] counts = new long[MOST_CLASSES + 4];

  void add(Ending ending) {
    int place = placeOf(ending);
    if (place < 0) {
      Ending sample =
          samples.size() < MOST_CLASSES
              ? ending
              : new Ending(ending.outcome(), "other", ending.message());
      place = placeOf(sample);
      if (place < 0) {
        place = samples.size();
        samples.add(sample);
        counts[place] = 0;
      }
    }
    counts[place]++;
  }

  List<Interval.ErrorTally> toTallies() {
    List<Interval.ErrorTally> tallies = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      Ending sample = samples.get(i);
      tallies.add(
          new Interval.ErrorTally(
              sample.errorClass(), sample.outcome(), counts[i], sample.message()));
    }
    return tallies;
  }

  void clear() {
    samples.clear();
  }

  private int placeOf(Ending ending) {
    for (int i = 0; i < samples.size(); i++) {
      Ending sample = samples.get(i);
      if (sample.outcome() == ending.outcome() && sample.errorClass().equals(ending.errorClass())) {
        return i;
      }
    }
    return -1;
  }
}
