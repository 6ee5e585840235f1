package dev.storebench.results.report;

import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.report.Table.Column;
import java.util.Comparator;
import java.util.List;

/** The capacity searches: how each ended, and the steps that it took. */
final class CapacityTables {
  private record StepRow(Capacity search, Capacity.Step step) {}

  private CapacityTables() {}

  static Table searches(RunResult run, Trials trials) {
    List<Column<Capacity>> columns =
        List.of(
            Column.figure("Capacity", CapacityTables::rate),
            Column.figure(
                "Missed at",
                search ->
                    search.missedAt() == null ? Words.NO_FIGURE : Words.rate(search.missedAt())),
            Column.figure("Steps", search -> Words.count((long) search.steps().size())),
            Column.text("Finding", Capacity::message));
    return Table.inSections(
        sorted(run), Capacity::workload, search -> label(search, trials), columns, List.of());
  }

  static Table steps(RunResult run, Trials trials) {
    List<StepRow> rows =
        sorted(run).stream()
            .flatMap(search -> search.steps().stream().map(step -> new StepRow(search, step)))
            .toList();
    List<Column<StepRow>> columns =
        List.of(
            Column.figure("Rate", row -> Words.rate(row.step().rate())),
            Column.figure(
                "Throughput",
                row -> ifWhole(row, Cell.plain(Numbers.perSecond(row.step().throughput())))),
            Column.figure("p99", row -> ifWhole(row, p99(row.step()))),
            Column.text("Length", row -> row.step().full() ? "full" : "short"),
            Column.words("Outcome", row -> outcome(row.step())));
    return Table.inSections(
        rows,
        row -> row.search().workload(),
        row -> label(row.search(), trials),
        columns,
        List.of(
            "In the order in which they ran. A step at max rate is a closed loop, which only says where to start."));
  }

  private static List<Capacity> sorted(RunResult run) {
    return run.capacities().stream()
        .sorted(
            Comparator.comparing(Capacity::workload)
                .thenComparing(Capacity::pair)
                .thenComparingInt(Capacity::trial))
        .toList();
  }

  private static Label label(Capacity search, Trials trials) {
    return trials.label(
        search.pair(),
        trials.repeated() || search.trial() > 1 ? "trial " + search.trial() : "",
        "");
  }

  private static Cell rate(Capacity search) {
    if (search.rate() == null) {
      return Cell.bad(Words.spaced(search.finding()));
    }
    return Cell.plain(
        (search.finding() == Capacity.Finding.AT_LEAST ? "at least " : "")
            + Words.rate(search.rate()).text());
  }

  private static Cell ifWhole(StepRow row, Cell cell) {
    return row.step().outcome() == Capacity.Outcome.BROKEN ? Words.NO_FIGURE : cell;
  }

  private static Cell p99(Capacity.Step step) {
    return step.p99Ms() == null
        ? Cell.bad(Words.NOT_MET)
        : Cell.plain(Numbers.millis(step.p99Ms()));
  }

  private static Cell outcome(Capacity.Step step) {
    return step.rate() == null && step.outcome() != Capacity.Outcome.BROKEN
        ? Cell.muted("starting point")
        : Cell.plain(Words.spaced(step.outcome())).badIf(step.outcome() != Capacity.Outcome.HELD);
  }
}
