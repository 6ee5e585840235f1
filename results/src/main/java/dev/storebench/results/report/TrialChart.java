package dev.storebench.results.report;

import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Episode;
import dev.storebench.results.model.FaultResult.Promotion;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.Resources;
import dev.storebench.results.model.Timeline;
import dev.storebench.results.model.TrialResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the charts draw of one trial, in the shape that charts.js reads.
 *
 * @param curves by operation; that of all requests has the empty name
 * @param timeline null if there is too little of it to draw
 */
record TrialChart(
    int store,
    String load,
    int trial,
    String flag,
    List<Curve> curves,
    @Nullable Lines timeline,
    List<Aftermath> faults,
    List<User> users) {
  private static final int FEWEST_SAMPLES_BEYOND = 10;
  private static final double LEAD_S = 5;
  private static final double LEAST_WATCH_S = 120;
  private static final int MOST_FAULT_POINTS = 600;

  /** A percentile's place on the axis is its number of nines: 1 for p90, 2 for p99. */
  record Curve(String operation, List<Double> nines, List<Double> ms) {}

  /** The points are {@code stepS} apart, from 0. A steady rate has none {@code offered}. */
  record Lines(
      double stepS,
      List<Long> offered,
      List<Long> goodput,
      List<Long> errors,
      List<@Nullable Double> readP99Ms,
      List<@Nullable Double> writeP99Ms,
      List<Mark> marks,
      List<Episode> faults,
      List<Episode> episodes,
      String note) {}

  /** The kind is "fault", "heal" or "cluster". */
  record Mark(double atS, String label, String kind) {}

  /**
   * The time around a fault, counted from it. Each point is the worst slice of reads or of writes.
   *
   * @param fault its place in the trial, from 0
   * @param okPercent null where nothing was due
   */
  record Aftermath(
      int fault,
      String kind,
      String recovery,
      double fromS,
      double stepS,
      List<@Nullable Double> okPercent,
      List<@Nullable Double> p99Ms) {}

  /** The values are by {@link Measure#heading}, and only those that were sampled. */
  record User(String name, List<Double> atS, Map<String, List<@Nullable Double>> values) {}

  static TrialChart of(TrialResult trial, Trials trials) {
    List<Curve> curves = new ArrayList<>();
    curves.add(curve("", trial.judged()));
    if (trial.operations().size() > 1) {
      new TreeMap<>(trial.operations())
          .forEach((name, figures) -> curves.add(curve(name, figures)));
    }
    curves.removeIf(curve -> curve.nines().isEmpty());
    List<Aftermath> faults = new ArrayList<>();
    for (int i = 0; i < trial.faults().size(); i++) {
      Double atS = trial.faults().get(i).atS();
      if (atS != null) {
        faults.add(aftermath(trial, i, atS));
      }
    }
    return new TrialChart(
        trials.label(trial.pair()).colour(),
        Trials.load(trial),
        trial.trial(),
        Trials.flag(trial),
        curves,
        trial.timeline().points().size() > 1 ? timeline(trial) : null,
        faults,
        trial.resources() == null
            ? List.of()
            : trial.resources().users().stream()
                .filter(user -> !user.points().isEmpty())
                .map(TrialChart::user)
                .toList());
  }

  /** From the median, for as far as it is met and well supported. */
  private static Curve curve(String operation, Figures figures) {
    List<Double> nines = new ArrayList<>();
    List<Double> millis = new ArrayList<>();
    long samples = figures.requests().scheduled();
    for (Figures.CurvePoint point : figures.curve()) {
      double beyond = (100 - point.percentile()) / 100;
      if (point.latencyMs() != null
          && beyond <= 0.5
          && beyond * samples > FEWEST_SAMPLES_BEYOND - 1e-6) {
        nines.add(Math.rint(-1e4 * Math.log10(beyond)) / 1e4);
        millis.add(Numbers.rounded(point.latencyMs()).doubleValue());
      }
    }
    return new Curve(operation, nines, millis);
  }

  private static Lines timeline(TrialResult trial) {
    List<Timeline.Point> points = List.copyOf(trial.timeline().thinned());
    List<Requests> due =
        points.stream()
            .map(p -> Requests.of(p.reads().requests().plus(p.writes().requests())))
            .toList();
    List<@Nullable Double> reads = new ArrayList<>();
    List<@Nullable Double> writes = new ArrayList<>();
    for (Timeline.Point point : points) {
      reads.add(rounded(point.reads().p99Ms()));
      writes.add(rounded(point.writes().p99Ms()));
    }
    double stepS = points.get(1).atS();
    List<String> notes = new ArrayList<>();
    if (points.size() < trial.timeline().points().size()) {
      notes.add("Each point is the worst 100 ms of " + Numbers.seconds(stepS) + ".");
    }
    trial.faults().stream().flatMap(TrialChart::yardstick).distinct().forEach(notes::add);
    List<Episode> faults = new ArrayList<>();
    for (FaultResult fault : trial.faults()) {
      if (fault.atS() != null) {
        faults.add(
            new Episode(fault.atS(), Objects.requireNonNullElse(fault.healS(), trial.measuredS())));
      }
    }
    return new Lines(
        stepS,
        trial.shape() == null
            ? List.of()
            : due.stream().map(slice -> Math.round(slice.scheduled() / Timeline.SLICE_S)).toList(),
        due.stream().map(slice -> Math.round(slice.ok() / Timeline.SLICE_S)).toList(),
        due.stream().map(slice -> Math.round(slice.notOk() / Timeline.SLICE_S)).toList(),
        reads,
        writes,
        marks(trial),
        faults,
        trial.faults().stream().flatMap(fault -> fault.episodes().stream()).toList(),
        String.join(" ", notes));
  }

  /** It has its own points, since a long run's timeline is too coarse to show a failover. */
  private static Aftermath aftermath(TrialResult trial, int index, double atS) {
    FaultResult fault = trial.faults().get(index);
    double calmS = fault.episodes().stream().mapToDouble(Episode::endS).max().orElse(atS) - atS;
    double watchedS = Objects.requireNonNullElse(fault.watchedS(), 0.0);
    double shownS = Math.min(watchedS, Math.max(LEAST_WATCH_S, 1.25 * calmS));
    List<Timeline.Point> points = trial.timeline().points();
    int from = Math.max(0, (int) Math.round((atS - LEAD_S) / Timeline.SLICE_S));
    int to = Math.min(points.size(), (int) Math.round((atS + shownS) / Timeline.SLICE_S));
    int width = Math.max(1, (to - from + MOST_FAULT_POINTS - 1) / MOST_FAULT_POINTS);
    List<@Nullable Double> ok = new ArrayList<>();
    List<@Nullable Double> p99 = new ArrayList<>();
    for (int start = from; start < to; start += width) {
      List<Timeline.Lane> lanes =
          points.subList(start, Math.min(start + width, to)).stream()
              .flatMap(point -> Stream.of(point.reads(), point.writes()))
              .filter(lane -> lane.requests().scheduled() > 0)
              .toList();
      OptionalDouble least =
          lanes.stream()
              .mapToDouble(lane -> 100.0 * lane.requests().ok() / lane.requests().scheduled())
              .min();
      // Rounded down, so that only a slice without a failure reads as 100%.
      ok.add(least.isEmpty() ? null : Math.floor(10 * least.getAsDouble()) / 10);
      List<Double> met = lanes.stream().flatMap(lane -> Stream.ofNullable(lane.p99Ms())).toList();
      p99.add(met.isEmpty() || met.size() < lanes.size() ? null : rounded(Collections.max(met)));
    }
    return new Aftermath(
        index,
        fault.kind(),
        Words.recovery(fault).text(),
        from * Timeline.SLICE_S - atS,
        width * Timeline.SLICE_S,
        ok,
        p99);
  }

  private static User user(Resources.User user) {
    Map<String, List<@Nullable Double>> values = new LinkedHashMap<>();
    for (Measure measure : Measure.values()) {
      List<@Nullable Double> line = new ArrayList<>();
      user.points().forEach(point -> line.add(rounded(measure.of(point.usage()))));
      if (line.stream().anyMatch(Objects::nonNull)) {
        values.put(measure.heading(), line);
      }
    }
    return new User(
        user.name(),
        user.points().stream().map(point -> Math.rint(10 * point.atS()) / 10).toList(),
        values);
  }

  private static List<Mark> marks(TrialResult trial) {
    List<Mark> marks = new ArrayList<>();
    for (FaultResult fault : trial.faults()) {
      Double atS = fault.atS();
      if (atS == null) {
        continue;
      }
      marks.add(new Mark(atS, fault.kind(), "fault"));
      for (Promotion promotion : fault.promotions()) {
        marks.add(new Mark(promotion.atS(), promotion.node() + " leads", "cluster"));
      }
      Double healS = fault.healS();
      Double backS = fault.backS();
      if (healS != null) {
        marks.add(new Mark(healS, Words.heal(fault), "heal"));
      }
      if (backS != null) {
        String who = fault.nodes().size() == 1 ? fault.nodes().get(0) + " " : "";
        marks.add(new Mark(backS, who + "back", "heal"));
      }
      Double redundancyS = fault.redundancyS();
      if (redundancyS != null) {
        marks.add(new Mark(atS + redundancyS, "in step", "cluster"));
      }
    }
    marks.sort(Comparator.comparingDouble(Mark::atS));
    return marks;
  }

  /** How the episodes of a fault were found. */
  private static Stream<String> yardstick(FaultResult fault) {
    List<String> sentences = new ArrayList<>();
    if (fault.readLimitMs() != null) {
      sentences.add("A read is good within " + Numbers.millis(fault.readLimitMs()) + ".");
    }
    if (fault.writeLimitMs() != null) {
      sentences.add("A write is good within " + Numbers.millis(fault.writeLimitMs()) + ".");
    }
    if (fault.resolutionS() != null) {
      sentences.add("Health is judged in windows of " + Numbers.seconds(fault.resolutionS()) + ".");
    }
    return sentences.stream();
  }

  static @Nullable Double rounded(@Nullable Number value) {
    return value == null ? null : Numbers.rounded(value.doubleValue()).doubleValue();
  }
}
