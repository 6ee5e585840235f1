package dev.storebench.results.report;

import dev.storebench.config.Criteria;
import dev.storebench.results.compare.Spreads;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.FaultResult.Recovery;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Resources;
import dev.storebench.results.model.Spread;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent.Described;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table to decide from: one row for each pair under each load. */
final class Overview {
  static final String GUARANTEE = "Guarantee";
  static final String WARNINGS = "Warnings";

  private final Trials trials;

  private Overview(Trials trials) {
    this.trials = trials;
  }

  static Table of(Trials trials, Criteria criteria) {
    Overview overview = new Overview(trials);
    return Words.explained(
        Table.inSections(
            trials.groups(),
            Trials::load,
            overview::label,
            overview.columns(criteria),
            overview.notes()));
  }

  /** Why some of these trials have no recovery time. */
  static String noRecovery(List<TrialResult> sound) {
    List<Recovery> ends =
        sound.stream()
            .flatMap(trial -> trial.faults().stream())
            .map(FaultResult::recovery)
            .filter(end -> end == Recovery.NOT_RECOVERED || end == Recovery.NOT_MEASURABLE)
            .distinct()
            .sorted()
            .toList();
    return ends.isEmpty()
        ? "not measured"
        : ends.stream().map(Words::spaced).collect(Collectors.joining(" or "));
  }

  private List<Column<Group>> columns(Criteria criteria) {
    List<Column<Group>> columns = new ArrayList<>();
    if (trials.repeated()) {
      columns.add(Column.figure("Trials", Overview::count));
    }
    if (trials.groups().stream().anyMatch(group -> group.capacity() != null)) {
      columns.add(Column.figure("Capacity", Overview::capacity));
    }
    columns.add(Column.figure("p99", this::p99));
    if (trials.any(trial -> trial.floor() != null)) {
      columns.add(Column.figure(OwnFloor.HEADING, group -> OwnFloor.cell(trials.sound(group))));
    }
    columns.add(
        Column.figure(
            "Throughput",
            group -> Repeats.cell(group.throughput(), Numbers::measured, "/s", "none")));
    if (criteria.sloP99() != null) {
      columns.add(Column.figure("SLO", this::slo));
    }
    if (trials.any(trial -> !trial.faults().isEmpty())) {
      columns.add(
          ifStruck("Outage", Group::outageS, (group, spread) -> seconds(spread, "not measured")));
      columns.add(ifStruck("Recovery", Group::recoveryS, this::recovery));
    }
    if (trials.any(trial -> !trial.audits().isEmpty())) {
      columns.add(Column.figure("Lost or wrong", Overview::lostOrWrong));
    } else if (trials.any(trial -> !trial.faults().isEmpty())) {
      columns.add(ifStruck("Writes lost", Group::lost, (group, spread) -> lost(spread)));
    }
    if (trials.hasModels()) {
      addSize(columns, "On disk", Resources::diskBytes);
      addSize(columns, "In memory", Resources::memoryBytes);
      addSize(columns, "Disk per record", Resources::bytesPerRecord);
    }
    // It is the store's, so with several models on one store it is given only below the table.
    if (trials.any(trial -> trial.profile() != null)
        && trials.pairs().size() == trials.stores().size()) {
      columns.add(Column.words(GUARANTEE, this::guarantee));
    }
    if (trials.any(trial -> !trial.warnings().isEmpty())) {
      columns.add(Column.words(WARNINGS, this::warnings));
    }
    return columns;
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (trials.repeated()) {
      notes.add(
          "Each figure is the median of the trials. With it go the 95% interval of their geometric mean (a to b), each trial's value (a / b), or their range.");
    }
    if (trials.any(Losses::hadFault)) {
      notes.add(
          "p99, throughput and SLO are from before the first fault. Outage and recovery are a trial's longest."
              + (trials.any(trial -> !trial.audits().isEmpty())
                  ? ""
                  : " Writes lost are those found in a sample."));
    }
    if (trials.any(trial -> !trial.audits().isEmpty())) {
      notes.add(
          "Lost or wrong counts all that was checked afterwards and was lost, repeated or differed.");
    } else if (trials.any(Losses::hasExcess)) {
      notes.add("They include increments that were applied once too often.");
    }
    if (trials.hasModels() && (known(Resources::diskBytes) || known(Resources::memoryBytes))) {
      notes.add(
          "Sizes include what the trial wrote, but that per record is from right after the load."
              + (trials.any(trial -> trial.hosting() == Hosting.URL)
                  ? " On your own servers, a size may be the whole server's."
                  : "")
              + (known(Resources::memoryBytes) ? " " + ResourceTables.IN_MEMORY : ""));
    }
    if (loadsDiffer()) {
      notes.add(
          "A record is one request of the load. The models load different numbers, so compare their whole sizes.");
    }
    if (trials.groups().stream().anyMatch(group -> group.toRejoin() > 0)) {
      notes.add(Words.TO_REJOIN);
    }
    if (trials.any(Losses::showsZeroAfterKill)) {
      notes.add(Losses.NO_POWER_CUT);
    }
    notes.addAll(LoadTables.loopNotes(trials));
    return notes;
  }

  private boolean loadsDiffer() {
    Map<String, Set<Long>> loaded = new HashMap<>();
    for (TrialResult trial : trials.all()) {
      if (trial.model() != null && trial.load() != null && trial.kept() == null) {
        loaded
            .computeIfAbsent(trial.workload(), unused -> new HashSet<>())
            .add(trial.load().records());
      }
    }
    return loaded.values().stream().anyMatch(counts -> counts.size() > 1);
  }

  private Label label(Group group) {
    List<String> flags = trials.of(group).stream().map(Trials::flag).distinct().toList();
    return trials.label(group.pair(), "", flags.size() == 1 ? flags.get(0) : "");
  }

  private static Cell count(Group group) {
    Cell count = Words.count((long) group.trials());
    return group.unsound() == 0 ? count : count.badIf(true).with(group.unsound() + " left out");
  }

  private static Cell capacity(Group group) {
    if (group.capacity() == null) {
      return Words.NO_FIGURE;
    }
    // An interval around lower bounds would suggest an upper one.
    Cell cell = Repeats.cell(group.capacity(), Numbers::measured, "/s", "none found");
    return group.capacityAtLeast() && group.capacity().median() != null
        ? new Cell(
            "at least " + cell.text(),
            cell.tone(),
            cell.tone() == Cell.Tone.BAD ? cell.detail() : "")
        : cell;
  }

  private Cell p99(Group group) {
    List<TrialResult> sound = trials.sound(group);
    if (sound.isEmpty()) {
      return Cell.bad("not measured");
    }
    if (sound.size() == 1) {
      return Words.latency(sound.get(0).judged(), Percentile.P99);
    }
    boolean thin =
        sound.stream().anyMatch(trial -> trial.judged().fewSamples().contains(Percentile.P99));
    return Repeats.cell(
        group.p99Ms(), Numbers::measured, thin ? " ms" + Words.THIN : " ms", Words.NOT_MET);
  }

  private Cell slo(Group group) {
    int met = Objects.requireNonNullElse(group.sloMet(), 0);
    if (group.trials() == 0) {
      return Words.NO_FIGURE;
    }
    if (group.trials() + group.unsound() == 1) {
      return met == 1 ? Cell.plain("met") : Cell.bad("missed");
    }
    return Cell.plain("met in " + met + " of " + group.trials()).badIf(met < group.trials());
  }

  private Column<Group> ifStruck(
      String heading,
      Function<Group, @Nullable Spread> figure,
      BiFunction<Group, Spread, Cell> cell) {
    return Column.figure(
        heading,
        group -> {
          List<TrialResult> sound = trials.sound(group);
          Spread spread = figure.apply(group);
          // Without a sound trial, the only values are losses that others verified.
          if (spread != null
              && (sound.isEmpty()
                  ? !spread.values().isEmpty()
                  : sound.stream().anyMatch(Losses::hadFault))) {
            return cell.apply(group, spread);
          }
          boolean spared =
              sound.stream()
                  .flatMap(trial -> trial.faults().stream())
                  .anyMatch(fault -> fault.recovery() == Recovery.NOT_APPLICABLE);
          return spared ? Cell.muted("not applicable") : Words.NO_FIGURE;
        });
  }

  private static Cell seconds(Spread spread, String absent) {
    return Repeats.cell(spread, Numbers::measured, " s", absent);
  }

  private Cell recovery(Group group, Spread spread) {
    List<TrialResult> sound = trials.sound(group);
    Cell cell = seconds(spread, noRecovery(sound));
    long degraded =
        sound.stream()
            .filter(trial -> trial.faults().stream().anyMatch(FaultResult::degraded))
            .count();
    int rejoins = group.toRejoin();
    List<String> detail = new ArrayList<>(List.of(cell.detail()));
    if (rejoins > 0) {
      detail.add(sound.size() == 1 ? "to rejoin" : "to rejoin in " + rejoins);
    }
    if (degraded > 0) {
      detail.add(sound.size() == 1 ? "but degraded" : "degraded in " + degraded);
    }
    detail.removeIf(String::isEmpty);
    return cell.badIf(degraded > 0).with(String.join("; ", detail));
  }

  /** The median of the sound trials that gave the size. */
  private void addSize(
      List<Column<Group>> columns, String heading, Function<Resources, @Nullable Number> size) {
    if (known(size)) {
      columns.add(
          Column.figure(
              heading,
              group -> {
                Double bytes = median(group, size);
                return bytes == null ? Cell.muted("not known") : Cell.plain(Numbers.bytes(bytes));
              }));
    }
  }

  private boolean known(Function<Resources, @Nullable Number> size) {
    return trials.groups().stream().anyMatch(group -> median(group, size) != null);
  }

  private @Nullable Double median(Group group, Function<Resources, @Nullable Number> size) {
    List<@Nullable Double> sizes = new ArrayList<>();
    trials.sound(group).stream()
        .flatMap(trial -> Stream.ofNullable(trial.resources()))
        .flatMap(used -> Stream.ofNullable(size.apply(used)))
        .forEach(bytes -> sizes.add(bytes.doubleValue()));
    return Spreads.ranked(sizes, false).median();
  }

  private static Cell lostOrWrong(Group group) {
    Spread lost = group.lost();
    if (lost == null) {
      return Cell.muted("not checked");
    }
    List<Double> verified = Repeats.present(lost);
    int all = lost.values().size();
    return !verified.isEmpty() && verified.size() < all && Collections.max(verified) == 0
        ? Cell.bad(Words.NOT_VERIFIED).with("in " + (all - verified.size()) + " of " + all)
        : lost(lost);
  }

  private static Cell lost(Spread spread) {
    return Repeats.cell(spread, Numbers::exact, "", Words.NOT_VERIFIED)
        .badIf(Repeats.present(spread).stream().anyMatch(lost -> lost > 0));
  }

  private Cell guarantee(Group group) {
    List<Cell> promises =
        trials.of(group).stream().flatMap(Overview::guarantee).distinct().toList();
    if (promises.size() > 1) {
      return Cell.bad("differs between trials");
    }
    return promises.isEmpty() ? Words.NO_FIGURE : promises.get(0);
  }

  private static Stream<Cell> guarantee(TrialResult trial) {
    Described profile = trial.profile();
    if (profile == null) {
      return Stream.empty();
    }
    List<String> detail = new ArrayList<>();
    if (profile.copies() != null) {
      detail.add(
          trial.cluster() == null
              ? "on " + Words.counted(profile.copies(), "node")
              : "on " + profile.copies() + " of " + trial.cluster().nodes().size() + " nodes");
    }
    if (profile.readFrom() != null) {
      detail.add("reads from " + profile.readFrom());
    }
    String durability = Objects.requireNonNullElse(profile.durability(), "unknown");
    return Stream.of(Cell.plain("durability " + durability).with(String.join(", ", detail)));
  }

  private Cell warnings(Group group) {
    List<String> codes =
        trials.of(group).stream()
            .flatMap(trial -> trial.warnings().stream())
            .map(Warning::code)
            .distinct()
            .toList();
    return codes.isEmpty()
        ? Cell.muted("none")
        : new Cell(String.join(", ", codes), Cell.Tone.WARNING, "");
  }
}
