package dev.storebench.results.report;

import dev.storebench.results.model.TrialResult;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.List;

/** One row for each trial that a fault struck: what it lost, and how stale its reads were. */
final class LossTable {
  private LossTable() {}

  static Table of(Trials trials) {
    List<Column<TrialResult>> columns = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    columns.add(Column.figure("Writes lost", Losses::writes));
    notes.add("Writes lost are of the probe's acknowledged writes, over the whole trial.");
    if (trials.any(trial -> trial.loaded() != null)) {
      columns.add(Column.figure("Loaded records lost", Losses::records));
    }
    if (trials.any(trial -> trial.counters() != null)) {
      columns.add(Column.figure("Increments lost", Losses::increments));
    }
    if (trials.any(trial -> trial.stale() != null)) {
      columns.add(Column.figure("Stale reads", StaleReads::cell));
      notes.add("Stale reads are of a second probe's reads, with the greatest age.");
    }
    if (trials.any(Losses::showsZeroAfterKill)) {
      notes.add(Losses.NO_POWER_CUT);
    }
    List<TrialResult> struck = trials.withRequests().stream().filter(Losses::hadFault).toList();
    return Table.of(struck, trials::label, columns, notes);
  }
}
