package dev.storebench.results.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Pair;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data of the page's charts, and what its controls offer. The trials' part has a limit, so that
 * the page stays small however many there are.
 */
final class Charts {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** In characters of the page. */
  private static final int ROOM = 2_500_000;

  /** A quotation mark takes this many more in an attribute. */
  private static final int ESCAPE = 4;

  private record Data(
      List<String> stores,
      @Nullable Double sloMs,
      Map<String, String> units,
      List<Ramp> ramps,
      List<RawValue> trials) {}

  /** One store's p99 at several rates: the groups' medians, or the steps of one search. */
  private record Ramp(String workload, int store, @Nullable Integer search, List<Point> points) {}

  private record Point(double throughput, @Nullable Double p99Ms) {}

  private final List<TrialChart> drawn = new ArrayList<>();
  private final List<Ramp> ramps;
  private final String json;
  private final int leftOut;

  Charts(RunResult run, Trials trials) {
    ramps = ramps(run, trials);
    int room = ROOM - json(ramps).length();
    List<RawValue> charted = new ArrayList<>();
    // Every store and load gets its first trial before any gets its second.
    List<TrialResult> wanted =
        trials.withRequests().stream().sorted(Comparator.comparingInt(TrialResult::trial)).toList();
    for (TrialResult trial : wanted) {
      TrialChart chart = TrialChart.of(trial, trials);
      String text = json(chart);
      room -= text.length() + ESCAPE * (int) text.chars().filter(c -> c == '"').count();
      if (room < 0) {
        break;
      }
      drawn.add(chart);
      charted.add(new RawValue(text));
    }
    leftOut = wanted.size() - drawn.size();
    Map<String, String> units = new LinkedHashMap<>();
    Stream.of(Measure.values()).forEach(measure -> units.put(measure.heading(), measure.unit()));
    Duration slo = run.criteria().sloP99();
    json =
        json(
            new Data(
                trials.pairs().stream().map(Pair::label).toList(),
                slo == null ? null : slo.toNanos() / 1e6,
                units,
                ramps,
                charted));
  }

  String json() {
    return json;
  }

  /** How many trials did not fit. */
  int leftOut() {
    return leftOut;
  }

  boolean isEmpty() {
    return drawn.isEmpty() && ramps.isEmpty();
  }

  boolean hasRamps() {
    return !ramps.isEmpty();
  }

  boolean any(Predicate<TrialChart> test) {
    return drawn.stream().anyMatch(test);
  }

  /** Closed loops are left out: their latency is service time, which would flatter the curve. */
  private static List<Ramp> ramps(RunResult run, Trials trials) {
    Map<Map.Entry<String, Pair>, Ramp> medians = new LinkedHashMap<>();
    for (Group group : trials.groups()) {
      Double throughput = group.throughput().median();
      if (throughput != null && group.asked().kind() != Rate.Kind.MAX) {
        medians
            .computeIfAbsent(
                Map.entry(group.workload(), group.pair()),
                unused ->
                    new Ramp(
                        group.workload(),
                        trials.label(group.pair()).colour(),
                        null,
                        new ArrayList<>()))
            .points()
            .add(point(throughput, group.p99Ms().median()));
      }
    }
    List<Ramp> ramps = new ArrayList<>(medians.values());
    run.capacities().stream()
        .sorted(Comparator.comparingInt(Capacity::trial))
        .limit(HtmlReport.MOST_ROWS)
        .forEachOrdered(
            search ->
                ramps.add(
                    new Ramp(
                        search.workload(),
                        trials.label(search.pair()).colour(),
                        search.trial(),
                        steps(search))));
    ramps.removeIf(ramp -> ramp.points().isEmpty());
    return ramps.stream().anyMatch(ramp -> ramp.points().size() > 1) ? ramps : List.of();
  }

  private static List<Point> steps(Capacity search) {
    return search.steps().stream()
        .filter(step -> step.rate() != null)
        .filter(
            step ->
                step.outcome() != Capacity.Outcome.BROKEN
                    && step.outcome() != Capacity.Outcome.HARNESS_LATE)
        .map(step -> point(step.throughput(), step.p99Ms()))
        .toList();
  }

  private static Point point(double throughput, @Nullable Double p99Ms) {
    return new Point(Math.rint(100 * throughput) / 100, TrialChart.rounded(p99Ms));
  }

  private static String json(Object data) {
    try {
      return JSON.writeValueAsString(data);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
