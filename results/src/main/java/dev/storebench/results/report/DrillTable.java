package dev.storebench.results.report;

import dev.storebench.config.Names;
import dev.storebench.results.model.DrillResult;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.Meanwhile;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.TrialEvent.Drilled.Outcome;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One row for each drill, delay and slowdown: how long it took, and what the load felt meanwhile.
 */
final class DrillTable {
  static final String BEFORE = "p99 before";

  private static final Set<String> LASTING = Set.of("delay", "slow");
  private static final int REQUESTS_FOR_P99 = 1_000;

  private record Run(TrialResult trial, FaultResult fault, Meanwhile meanwhile) {
    <T> Optional<T> of(Function<DrillResult, @Nullable T> figure) {
      return Optional.ofNullable(fault.drill()).map(figure);
    }
  }

  private DrillTable() {}

  static Table of(Trials trials) {
    List<Run> rows = new ArrayList<>();
    for (TrialResult trial : trials.withRequests()) {
      for (FaultResult fault : trial.faults()) {
        if (fault.meanwhile() != null
            && (fault.drill() != null || LASTING.contains(fault.kind()))) {
          rows.add(new Run(trial, fault, fault.meanwhile()));
        }
      }
    }
    List<Column<Run>> columns = new ArrayList<>();
    columns.add(Column.text("Drill", row -> row.fault().kind()));
    columns.add(Column.figure("Took", DrillTable::took));
    addIfAny(
        columns, rows, "Serves after", row -> row.of(DrillResult::servingS).map(Words::seconds));
    addIfAny(columns, rows, "Data", row -> row.of(DrillTable::data));
    addIfAny(columns, rows, "Restore", row -> row.of(DrillTable::restores));
    columns.add(
        Column.figure(
            BEFORE,
            row -> Words.latency(row.fault().p99BeforeMs(), row.trial().judged().requests())));
    columns.add(Column.figure("p99 meanwhile", DrillTable::p99));
    columns.add(
        Column.figure(
            "Goodput",
            row ->
                Cell.plain(
                    Numbers.measured(row.meanwhile().goodput())
                        + "/s"
                        + (thin(row) ? Words.THIN : ""))));
    columns.add(Column.figure("Not ok", row -> Words.count(row.meanwhile().requests().notOk())));
    List<String> notes =
        new ArrayList<>(
            List.of("p99, goodput and not ok are of the requests that were due while it ran."));
    if (rows.stream().anyMatch(DrillTable::thin)) {
      notes.add(Words.THIN + " rests on fewer than 1,000 requests, so chance moves it much.");
    }
    return Table.of(rows, row -> trials.label(row.trial()), columns, notes);
  }

  private static void addIfAny(
      List<Column<Run>> columns,
      List<Run> rows,
      String heading,
      Function<Run, Optional<Cell>> cell) {
    if (rows.stream().anyMatch(row -> cell.apply(row).isPresent())) {
      columns.add(Column.figure(heading, row -> cell.apply(row).orElse(Words.NO_FIGURE)));
    }
  }

  private static Cell took(Run row) {
    DrillResult drill = row.fault().drill();
    if (drill == null) {
      Double healS = row.fault().healS();
      return Words.seconds(
          (healS == null ? row.trial().measuredS() : healS)
              - Objects.requireNonNull(row.fault().atS()));
    }
    return drill.outcome() == Outcome.DONE
        ? Words.seconds(drill.tookS())
        : Cell.bad(Names.of(drill.outcome())).with(Numbers.seconds(drill.tookS()));
  }

  private static @Nullable Cell data(DrillResult drill) {
    Long bytes = drill.backupBytes() == null ? drill.movedBytes() : drill.backupBytes();
    if (bytes != null) {
      return Cell.plain(Numbers.bytes((double) bytes));
    }
    return drill.movedItems() == null
        ? null
        : Cell.plain(Words.counted(drill.movedItems(), "item"));
  }

  private static @Nullable Cell restores(DrillResult drill) {
    if (drill.backupBytes() == null) {
      return null;
    }
    return drill.whyUnverified().isPresent()
        ? Cell.bad(Words.NOT_VERIFIED)
        : Words.seconds(drill.restores().get(0).restoreS());
  }

  private static Cell p99(Run row) {
    Meanwhile meanwhile = row.meanwhile();
    Cell cell = Words.latency(meanwhile.p99Ms(), meanwhile.requests());
    return meanwhile.p99Ms() != null && thin(row) ? Cell.plain(cell.text() + Words.THIN) : cell;
  }

  private static boolean thin(Run row) {
    return row.meanwhile().requests().scheduled() < REQUESTS_FOR_P99;
  }
}
