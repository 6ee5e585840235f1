package dev.storebench.results.report;

import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Loop;
import dev.storebench.results.raw.Interval.ErrorTally;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of what the stores did with the load. */
final class LoadTables {
  private record OperationRow(TrialResult trial, String name, Figures figures) {}

  private record LoadRow(TrialResult trial, TrialResult.Load load) {}

  private record ErrorRow(TrialResult trial, ErrorTally error) {}

  private LoadTables() {}

  /** One row a trial. With faults it shows the baseline, and the whole run beside it. */
  static Table trials(Trials trials) {
    List<Column<TrialResult>> columns = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    if (trials.any(trial -> trial.asked().needsCapacity())) {
      columns.add(Column.figure("Rate", trial -> Words.rate(trial.rate())));
    }
    columns.add(
        Column.figure(
            "Throughput",
            trial -> ran(trial) ? Words.throughput(trial.judged()) : Cell.bad("not measured")));
    for (Percentile percentile : List.of(Percentile.P50, Percentile.P99, Percentile.P999)) {
      columns.add(ifRan(percentile.label(), trial -> Words.latency(trial.judged(), percentile)));
    }
    if (trials.any(trial -> trial.floor() != null)) {
      columns.add(Column.figure(OwnFloor.HEADING, trial -> OwnFloor.cell(List.of(trial))));
    }
    columns.add(ifRan("Not ok", trial -> Words.notOk(trial.judged())));
    if (trials.any(trial -> trial.sloMet() != null)) {
      columns.add(ifRan("SLO", LoadTables::slo));
    }
    if (trials.any(trial -> trial.baseline() != null)) {
      columns.add(ifRan("Whole-run throughput", trial -> Words.throughput(trial.whole())));
      columns.add(ifRan("Whole-run p99", trial -> Words.latency(trial.whole(), Percentile.P99)));
      notes.add(
          "Figures are the baseline's, from before the first fault. The whole run includes the faults.");
    }
    notes.addAll(loopNotes(trials));
    return Words.explained(Table.of(trials.all(), trials::label, columns, notes));
  }

  /** What latency means in this run. */
  static List<String> loopNotes(Trials trials) {
    List<String> notes = new ArrayList<>();
    if (trials.any(trial -> trial.loop() == Loop.OPEN)) {
      notes.add("At a set rate, latency counts from when a request was due, over all requests.");
    }
    if (trials.any(trial -> trial.shape() != null)) {
      notes.add(
          "Where the rate varied, throughput is a mean, and busy times weigh most in the percentiles.");
    }
    if (trials.any(trial -> trial.loop() == Loop.CLOSED)) {
      notes.add(
          "At max rate the loop is closed, so latency is service time: it leaves out the wait that a stall would cause.");
    }
    return notes;
  }

  /** Each operation over the whole measured phase, and their total if there are several. */
  static Table operations(Trials trials) {
    List<OperationRow> rows = new ArrayList<>();
    for (TrialResult trial : trials.withRequests()) {
      new TreeMap<>(trial.operations())
          .forEach((name, figures) -> rows.add(new OperationRow(trial, name, figures)));
      if (trial.operations().size() != 1) {
        rows.add(new OperationRow(trial, "(all)", trial.whole()));
      }
    }
    List<Column<OperationRow>> columns = new ArrayList<>();
    columns.add(Column.text("Operation", OperationRow::name));
    columns.add(column("Requests", figures -> Words.count(figures.requests().scheduled())));
    columns.add(column("Not ok", figures -> Words.count(figures.requests().notOk())));
    columns.add(column("Throughput", Words::throughput));
    for (Percentile percentile : Percentile.values()) {
      columns.add(column(percentile.label(), figures -> Words.latency(figures, percentile)));
    }
    columns.add(
        column(
            "Ok p99",
            figures -> Words.latency(figures.okLatencyMs(), Percentile.P99, figures.requests())));
    columns.add(
        column(
            "Service p99",
            figures -> Words.latency(figures.serviceTimeMs(), Percentile.P99, figures.requests())));
    if (rows.stream().anyMatch(row -> row.figures().hitRatio() != null)) {
      columns.add(column("Hit ratio", LoadTables::hitRatio));
    }
    List<String> notes =
        List.of(
            "Over the whole measured phase, with any faults. Ok p99 and service p99 count ok requests alone.");
    return Words.explained(Table.of(rows, row -> trials.label(row.trial()), columns, notes));
  }

  static Table loading(Trials trials) {
    List<LoadRow> rows =
        trials.all().stream()
            .flatMap(trial -> Stream.ofNullable(trial.load()).map(load -> new LoadRow(trial, load)))
            .filter(row -> row.load().records() > 0)
            .toList();
    List<Column<LoadRow>> columns =
        List.of(
            Column.figure("Loaded", row -> Words.count(row.load().records())),
            Column.figure("Loading took", row -> Cell.plain(Numbers.seconds(row.load().loadS()))),
            Column.figure(
                "Settling took", row -> Cell.plain(Numbers.seconds(row.load().settleS()))));
    return Table.of(rows, row -> trials.label(row.trial()), columns, List.of());
  }

  static Table errors(Trials trials) {
    List<ErrorRow> rows =
        trials.all().stream()
            .flatMap(trial -> trial.errors().stream().map(error -> new ErrorRow(trial, error)))
            .toList();
    List<Column<ErrorRow>> columns =
        List.of(
            Column.text("Class", row -> row.error().errorClass()),
            Column.text("Outcome", row -> Words.spaced(row.error().outcome())),
            Column.figure("Requests", row -> Words.count(row.error().count())),
            Column.text("Sample message", row -> row.error().sample()));
    return Table.of(rows, row -> trials.label(row.trial()), columns, List.of());
  }

  private static boolean ran(TrialResult trial) {
    return trial.whole().requests().scheduled() > 0;
  }

  private static Column<TrialResult> ifRan(String heading, Function<TrialResult, Cell> cell) {
    return Column.figure(heading, trial -> ran(trial) ? cell.apply(trial) : Words.NO_FIGURE);
  }

  private static Column<OperationRow> column(String heading, Function<Figures, Cell> cell) {
    return Column.figure(heading, row -> cell.apply(row.figures()));
  }

  private static Cell slo(TrialResult trial) {
    Boolean met = trial.sloMet();
    if (met == null) {
      return Words.NO_FIGURE;
    }
    return met ? Cell.plain("met") : Cell.bad("missed");
  }

  private static Cell hitRatio(Figures figures) {
    Double ratio = figures.hitRatio();
    return ratio == null ? Words.NO_FIGURE : Cell.plain(Numbers.percent(ratio));
  }
}
