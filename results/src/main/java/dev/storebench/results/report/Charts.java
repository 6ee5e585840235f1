package dev.storebench.results.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Episode;
import dev.storebench.results.model.FaultResult.Promotion;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.Timeline;
import dev.storebench.results.model.TrialResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data of the page's charts, in the shape that charts.js reads. */
final class Charts {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int FEWEST_SAMPLES_BEYOND = 10;

  /** The trials that were asked the same, on one pair of axes. */
  record PercentileChart(String load, String json) {}

  record TimelineChart(Label label, String json, List<String> notes) {}

  /** A percentile's place on the axis is its number of nines: 1 for p90, 2 for p99. */
  private record Curves(List<Double> nines, List<Curve> curves) {}

  private record Curve(String label, int store, List<@Nullable Double> ms) {}

  private record Lines(
      int store,
      List<Double> atS,
      List<Long> goodput,
      List<Long> errors,
      List<@Nullable Double> readP99Ms,
      List<@Nullable Double> writeP99Ms,
      List<Mark> marks,
      List<Episode> episodes) {}

  /** The kind is "fault", "heal" or "cluster". */
  private record Mark(double atS, String label, String kind) {}

  private Charts() {}

  static List<PercentileChart> percentiles(Trials trials) {
    Map<String, List<TrialResult>> byLoad =
        trials.withRequests().stream()
            .filter(trial -> curve(trial).size() > 1)
            .collect(Collectors.groupingBy(Trials::load, LinkedHashMap::new, Collectors.toList()));
    List<PercentileChart> charts = new ArrayList<>();
    byLoad.forEach(
        (load, alike) -> charts.add(new PercentileChart(load, json(curves(alike, trials)))));
    return charts;
  }

  static List<TimelineChart> timelines(Trials trials) {
    return trials.withRequests().stream()
        .filter(trial -> trial.timeline().points().size() > 1)
        .map(trial -> timeline(trial, trials.label(trial)))
        .toList();
  }

  private static Curves curves(List<TrialResult> alike, Trials trials) {
    List<Double> nines =
        alike.stream().flatMap(t -> curve(t).keySet().stream()).distinct().sorted().toList();
    List<Curve> curves = new ArrayList<>();
    for (TrialResult trial : alike) {
      Map<Double, Double> curve = curve(trial);
      List<@Nullable Double> millis = new ArrayList<>();
      nines.forEach(place -> millis.add(rounded(curve.get(place))));
      Label label = trials.label(trial);
      curves.add(new Curve(label.text(), label.colour(), millis));
    }
    return new Curves(nines, curves);
  }

  /** Latency by number of nines, from the median for as far as it is met and well supported. */
  private static Map<Double, Double> curve(TrialResult trial) {
    Map<Double, Double> curve = new TreeMap<>();
    long samples = trial.judged().requests().scheduled();
    for (Figures.CurvePoint point : trial.judged().curve()) {
      double beyond = (100 - point.percentile()) / 100;
      Double millis = point.latencyMs();
      if (millis != null && beyond <= 0.5 && beyond * samples > FEWEST_SAMPLES_BEYOND - 1e-6) {
        curve.put(-Math.log10(beyond), millis);
      }
    }
    return curve;
  }

  private static TimelineChart timeline(TrialResult trial, Label label) {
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
    Lines lines =
        new Lines(
            label.colour(),
            points.stream().map(Timeline.Point::atS).toList(),
            due.stream().map(slice -> Math.round(slice.ok() / Timeline.SLICE_S)).toList(),
            due.stream().map(slice -> Math.round(slice.notOk() / Timeline.SLICE_S)).toList(),
            reads,
            writes,
            marks(trial),
            trial.faults().stream().flatMap(fault -> fault.episodes().stream()).toList());
    List<String> notes = new ArrayList<>();
    if (points.size() < trial.timeline().points().size()) {
      notes.add("Each point is the worst 100 ms of " + Numbers.seconds(points.get(1).atS()) + ".");
    }
    trial.faults().stream().flatMap(Charts::yardstick).distinct().forEach(notes::add);
    return new TimelineChart(label, json(lines), notes);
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

  private static @Nullable Double rounded(@Nullable Double millis) {
    return millis == null ? null : Numbers.rounded(millis).doubleValue();
  }

  private static String json(Record data) {
    return JSON.valueToTree(data).toString();
  }
}
