package dev.storebench.results.report;

import dev.storebench.results.model.Floor;
import dev.storebench.results.model.TrialResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The wording of what storebench itself cost. */
final class OwnFloor {
  static final String HEADING = "Harness floor";

  private OwnFloor() {}

  /** That of the middle trial; of two in the middle, the higher. */
  static Cell cell(List<TrialResult> trials) {
    List<Floor.Open> open = open(trials);
    if (!open.isEmpty()) {
      Floor.Open middle = open.get(open.size() / 2);
      return Cell.plain(Numbers.millis(middle.p99Ms()))
          .with(middle.p50Ms() == null ? "" : "p50 " + Numbers.millis(middle.p50Ms()));
    }
    List<Floor.Closed> closed = closed(trials);
    if (closed.isEmpty()) {
      return Words.NO_FIGURE;
    }
    Floor.Closed middle = closed.get(closed.size() / 2);
    return Cell.plain((middle.atMost() ? "under " : "") + Numbers.millis(middle.perRequestMs()))
        .with(Numbers.percent(middle.share()) + " of the time");
  }

  /** One sentence on all sound trials, and where to find the rest. Empty without any. */
  static List<String> line(Trials trials) {
    List<TrialResult> sound = trials.withRequests().stream().filter(TrialResult::sound).toList();
    List<String> parts = new ArrayList<>();
    List<Floor.Open> open = open(sound);
    if (!open.isEmpty()) {
      parts.add("p99 " + range(open, Floor.Open::p99Ms, false));
    }
    List<Floor.Closed> closed = closed(sound);
    if (!closed.isEmpty()) {
      boolean bounds = closed.stream().anyMatch(Floor.Closed::atMost);
      parts.add(range(closed, Floor.Closed::perRequestMs, bounds) + " a request at max rate");
    }
    String floor = parts.isEmpty() ? "not known" : String.join(", and ", parts);
    return sound.isEmpty() ? List.of() : List.of(HEADING + ": " + floor + ". See --store noop.");
  }

  private static <T> String range(List<T> rising, ToDoubleFunction<T> millis, boolean bounds) {
    String low = Numbers.measured(millis.applyAsDouble(rising.get(0)));
    String high = Numbers.measured(millis.applyAsDouble(rising.get(rising.size() - 1)));
    if (bounds) {
      return "up to " + high + " ms";
    }
    return (low.equals(high) ? high : low + " to " + high) + " ms";
  }

  private static List<Floor.Open> open(List<TrialResult> trials) {
    return floors(trials)
        .flatMap(floor -> Stream.ofNullable(floor.open()))
        .sorted(Comparator.comparingDouble(Floor.Open::p99Ms))
        .toList();
  }

  private static List<Floor.Closed> closed(List<TrialResult> trials) {
    return floors(trials)
        .flatMap(floor -> Stream.ofNullable(floor.closed()))
        .sorted(Comparator.comparingDouble(Floor.Closed::perRequestMs))
        .toList();
  }

  private static Stream<Floor> floors(List<TrialResult> trials) {
    return trials.stream().flatMap(trial -> Stream.ofNullable(trial.floor()));
  }
}
