package dev.storebench.results.report;

import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Episode;
import dev.storebench.results.model.FaultResult.Recovery;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row for each fault of each trial. */
final class RecoveryTable {
  private record Blow(TrialResult trial, FaultResult fault) {}

  private RecoveryTable() {}

  /** With the failure timers below it, which largely decide its figures. */
  static Table of(Trials trials) {
    Table table = withoutTimers(trials);
    Stream<String> timers =
        trials.withRequests().stream().flatMap(RecoveryTable::timers).distinct();
    return new Table(
        table.headings(), table.rows(), Stream.concat(timers, table.notes().stream()).toList());
  }

  /** For where the timers have just been given. */
  static Table withoutTimers(Trials trials) {
    List<Blow> rows =
        trials.withRequests().stream()
            .flatMap(trial -> trial.faults().stream().map(fault -> new Blow(trial, fault)))
            .toList();
    boolean restarts = rows.stream().allMatch(row -> Words.heal(row.fault()).equals("restart"));
    List<Column<Blow>> columns = new ArrayList<>();
    columns.add(Column.text("Fault", row -> name(row.fault())));
    boolean clusters = trials.any(trial -> trial.cluster() != null);
    if (clusters) {
      columns.add(seconds("Reads down", FaultResult::readOutageS));
      columns.add(seconds("Writes down", FaultResult::writeOutageS));
    } else {
      columns.add(seconds("Outage", FaultResult::outageS));
    }
    if (rows.stream().anyMatch(row -> !row.fault().promotions().isEmpty())) {
      columns.add(ifStruck("New leader", row -> Failover.newLeader(row.trial(), row.fault())));
    }
    columns.add(Column.figure("Recovery", row -> Words.recovery(row.fault())));
    addIfAny(columns, rows, restarts ? "After restart" : "After heal", FaultResult::afterRestartS);
    addIfAny(columns, rows, "JVM start", FaultResult::jvmStartS);
    addIfAny(columns, rows, "Rejoin", FaultResult::rejoinS);
    if (clusters) {
      columns.add(Column.figure("Copies in step", row -> Failover.inStep(row.fault())));
    }
    columns.add(Column.figure("Missed", row -> Words.count(row.fault().missed())));
    columns.add(ifStruck("p99 before", RecoveryTable::before));
    columns.add(ifStruck("p99 during", RecoveryTable::during));
    columns.add(ifStruck("p99 after", RecoveryTable::after));
    return Table.of(rows, row -> trials.label(row.trial()), columns, notes(trials));
  }

  private static List<String> notes(Trials trials) {
    List<String> notes = new ArrayList<>();
    if (trials.any(trial -> trial.cluster() == null)) {
      notes.add(
          "Recovery counts from the fault, so it includes the time that a lone node was kept down.");
    }
    if (trials.any(trial -> trial.cluster() != null)) {
      notes.add("Copies in step counts from the fault, so it includes the wait for the heal.");
    }
    return notes;
  }

  private static Stream<String> timers(TrialResult trial) {
    return Stream.ofNullable(trial.cluster())
        .map(
            cluster ->
                "Failure timers of %s (%s): %s."
                    .formatted(trial.store(), Failover.shape(cluster), Failover.timers(cluster)));
  }

  private static String name(FaultResult fault) {
    Double atS = fault.atS();
    return atS == null ? fault.kind() : fault.kind() + " at " + Numbers.seconds(atS);
  }

  private static Column<Blow> seconds(
      String heading, Function<FaultResult, @Nullable Double> figure) {
    return Column.figure(heading, row -> Words.seconds(figure.apply(row.fault())));
  }

  private static void addIfAny(
      List<Column<Blow>> columns,
      List<Blow> rows,
      String heading,
      Function<FaultResult, @Nullable Double> figure) {
    if (rows.stream()
        .anyMatch(row -> Objects.requireNonNullElse(figure.apply(row.fault()), 0.0) > 0)) {
      columns.add(seconds(heading, figure));
    }
  }

  private static Column<Blow> ifStruck(String heading, Function<Blow, Cell> cell) {
    return Column.figure(
        heading, row -> row.fault().atS() == null ? Words.NO_FIGURE : cell.apply(row));
  }

  private static Cell before(Blow row) {
    return Words.latency(row.fault().p99BeforeMs(), row.trial().judged().requests());
  }

  private static Cell during(Blow row) {
    FaultResult fault = row.fault();
    if (fault.p99DuringMs() == null
        && fault.episodes().isEmpty()
        && fault.recovery() == Recovery.RECOVERED) {
      return Cell.muted("no episode");
    }
    return phase(fault.p99DuringMs(), row.trial(), struckS(fault), calmS(fault));
  }

  private static Cell after(Blow row) {
    FaultResult fault = row.fault();
    return phase(fault.p99AfterMs(), row.trial(), calmS(fault), endS(fault));
  }

  private static double struckS(FaultResult fault) {
    return Objects.requireNonNull(fault.atS());
  }

  private static double endS(FaultResult fault) {
    return struckS(fault) + Objects.requireNonNullElse(fault.watchedS(), 0.0);
  }

  /** Where "during" ends and "after" begins. Without a recovery there is no "after". */
  private static double calmS(FaultResult fault) {
    if (fault.recovery() != Recovery.RECOVERED) {
      return endS(fault);
    }
    return fault.episodes().stream().mapToDouble(Episode::endS).max().orElse(struckS(fault));
  }

  /** A phase's p99. Where it has none, the timeline tells whether failures are the reason. */
  private static Cell phase(@Nullable Double p99Ms, TrialResult trial, double fromS, double toS) {
    Requests requests = Requests.of(trial.timeline().requests(slice(fromS), slice(toS)));
    return p99Ms == null && requests.notOk() == 0
        ? Words.NO_FIGURE
        : Words.latency(p99Ms, requests);
  }

  private static int slice(double atS) {
    return (int) (Math.round(atS * 1e9) / Slice.NANOS);
  }
}
