package dev.storebench.results.analysis;

import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.raw.Interval;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The latencies of a trial's slices, summed in parts of a few minutes. A span whose range is known
 * only later can then be filled by reading just the parts in which it begins and ends.
 */
final class Subtotals {
  private static final int LEAST_SLICES = 1200;

  /** Some neighbouring intervals. */
  private static final class Part {
    final Span sum = new Span(0, Integer.MAX_VALUE);
    final int firstInterval;
    int lastInterval;
    Stretch slices;

    Part(int firstInterval, int firstSlice) {
      this.firstInterval = firstInterval;
      slices = new Stretch(firstSlice, firstSlice);
    }
  }

  private final List<Part> parts = new ArrayList<>();

  /** Takes neighbouring intervals in order, each with its place among all of the trial's. */
  void add(int place, Interval interval) {
    Part part = parts.isEmpty() ? null : parts.get(parts.size() - 1);
    if (part == null || part.slices.to() - part.slices.from() >= LEAST_SLICES) {
      part = new Part(place, Aftermath.sliceOf(interval.startNanos()));
      parts.add(part);
    }
    part.lastInterval = place;
    part.slices = new Stretch(part.slices.from(), Phase.slicesIn(interval.endNanos()));
    interval.slices().forEach(part.sum::add);
  }

  /** Gives empty spans of both lanes all that is in their ranges. */
  void fill(List<Span> spans, TrialFolder folder) {
    BitSet reread = new BitSet();
    // Intervals before the first part have no subtotal.
    int first = parts.isEmpty() ? 0 : parts.get(0).slices.from();
    if (spans.stream().anyMatch(span -> span.overlaps(new Stretch(0, first)))) {
      reread.set(0, parts.isEmpty() ? 0 : parts.get(0).firstInterval);
    }
    for (Part part : parts) {
      if (spans.stream().allMatch(s -> s.covers(part.slices) || !s.overlaps(part.slices))) {
        spans.stream().filter(span -> span.covers(part.slices)).forEach(span -> span.add(part.sum));
      } else {
        reread.set(part.firstInterval, part.lastInterval + 1);
      }
    }
    folder.forEachSlice(
        place -> parts.isEmpty() || reread.get(place),
        slice -> spans.forEach(span -> span.add(slice)));
  }
}
