package dev.storebench.results.analysis;

import dev.storebench.results.raw.Slice;
import java.util.List;
import java.util.stream.IntStream;

/** The first three and the last three tenths of a phase. All six have the same number of slices. */
final class Tenths {
  private static final int AT_EACH_END = 3;

  /** One tenth's reads and writes. */
  record Tenth(Span reads, Span writes) {
    Span of(Lane lane) {
      return lane == Lane.READS ? reads : writes;
    }

    Span both() {
      return reads.plus(writes);
    }
  }

  private final int slices;
  private final int width;
  private final List<Tenth> early;
  private final List<Tenth> late;

  Tenths(int slices) {
    this.slices = slices;
    width = Math.max(1, slices / 10);
    early = startingAt(0);
    late = startingAt(slices - AT_EACH_END * width);
  }

  void add(Slice slice) {
    add(early, slice.index(), slice);
    add(late, slice.index() - (slices - AT_EACH_END * width), slice);
  }

  /** Those of the whole phase. */
  int slices() {
    return slices;
  }

  long widthNanos() {
    return width * Slice.NANOS;
  }

  List<Tenth> early() {
    return early;
  }

  List<Tenth> late() {
    return late;
  }

  Tenth first() {
    return early.get(0);
  }

  Tenth last() {
    return late.get(AT_EACH_END - 1);
  }

  private void add(List<Tenth> tenths, int offset, Slice slice) {
    if (offset >= 0 && offset < AT_EACH_END * width) {
      Tenth tenth = tenths.get(offset / width);
      tenth.reads().add(slice);
      tenth.writes().add(slice);
    }
  }

  private List<Tenth> startingAt(int start) {
    return IntStream.range(0, AT_EACH_END)
        .map(place -> start + place * width)
        .mapToObj(
            from ->
                new Tenth(
                    new Span(from, from + width, Lane.READS),
                    new Span(from, from + width, Lane.WRITES)))
        .toList();
  }
}
