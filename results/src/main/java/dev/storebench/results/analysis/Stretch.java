package dev.storebench.results.analysis;

import dev.storebench.results.raw.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Slices from one up to, but not including, another. */
record Stretch(int from, int to) {
  int length() {
    return to - from;
  }

  long fromNanos() {
    return from * Slice.NANOS;
  }

  long toNanos() {
    return to * Slice.NANOS;
  }

  /** Such as "from 3 s to 10 s". */
  String words() {
    return "from %s s to %s s"
        .formatted(Words.number(fromNanos() / 1e9), Words.number(toNanos() / 1e9));
  }

  /** In order, with each that starts at most so many slices after the last joined to it. */
  static List<Stretch> joined(List<Stretch> stretches, long within) {
    List<Stretch> joined = new ArrayList<>();
    for (Stretch next :
        stretches.stream().sorted(Comparator.comparingInt(Stretch::from)).toList()) {
      int last = joined.size() - 1;
      if (last >= 0 && next.from - joined.get(last).to <= within) {
        joined.set(
            last, new Stretch(joined.get(last).from, Math.max(joined.get(last).to, next.to)));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }
}
