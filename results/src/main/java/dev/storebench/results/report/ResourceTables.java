package dev.storebench.results.report;

import dev.storebench.results.model.Resources;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the stores used, and what held them back. One trial stands for each group. */
final class ResourceTables {
  static final String IN_MEMORY =
      "In memory is what a store says that it holds, or else the peak of its processes, so it does not compare kinds of store.";

  /** The first trial that shows the group's commonest bottleneck, and how many of all do. */
  private record Typical(TrialResult trial, Resources used, int alike, int of) {}

  private record UserRow(TrialResult trial, Resources.User user) {}

  private final Trials trials;
  private final List<Typical> rows;

  ResourceTables(Trials trials) {
    this.trials = trials;
    rows =
        trials.groups().stream().flatMap(group -> typical(trials.sound(group)).stream()).toList();
  }

  Table costs() {
    List<Column<Typical>> columns = new ArrayList<>();
    addIfAny(
        columns, rows, "CPU per request", row -> row.used().cpuPerRequestMs(), Numbers::millis);
    addIfAny(
        columns, rows, "Written per byte", row -> row.used().writeAmplification(), Numbers::times);
    addIfAny(columns, rows, "On disk", row -> row.used().diskBytes(), Numbers::bytes);
    addIfAny(columns, rows, "In memory", row -> row.used().memoryBytes(), Numbers::bytes);
    addIfAny(columns, rows, "Per record", row -> row.used().bytesPerRecord(), Numbers::bytes);
    addIfAny(columns, rows, "Data to memory", row -> row.used().dataToMemory(), Numbers::percent);
    columns.add(Column.words("Likely bottleneck", ResourceTables::bottleneck));
    List<String> notes = new ArrayList<>();
    if (rows.stream().anyMatch(row -> row.used().memoryBytes() != null)) {
      notes.add(IN_MEMORY);
    }
    if (trials.repeated()) {
      notes.add(
          "Each row is the first trial with the commonest bottleneck. summary.csv has every trial.");
    }
    return Table.inSections(
        rows, row -> Trials.load(row.trial()), row -> label(row.trial()), columns, notes);
  }

  Table evidence() {
    List<Column<Typical>> columns =
        List.of(
            Column.words("Likely bottleneck", ResourceTables::bottleneck),
            Column.words(
                "Evidence",
                row ->
                    Cell.plain(row.used().bottleneck().evidence())
                        .with(String.join(" ", row.used().notes()))));
    return Table.inSections(
        rows, row -> Trials.load(row.trial()), row -> label(row.trial()), columns, List.of());
  }

  Table users() {
    List<UserRow> users =
        rows.stream()
            .flatMap(row -> row.used().users().stream().map(user -> new UserRow(row.trial(), user)))
            .toList();
    List<Column<UserRow>> columns = new ArrayList<>();
    columns.add(Column.text("Used by", row -> row.user().name()));
    for (Measure measure : Measure.values()) {
      addIfAny(
          columns,
          users,
          measure.heading(),
          row -> measure.of(row.user().usage()),
          measure::worded);
    }
    return Table.inSections(
        users,
        row -> Trials.load(row.trial()),
        row -> label(row.trial()),
        columns,
        List.of("Memory is the peak; the others are means."));
  }

  private Label label(TrialResult trial) {
    return trials.label(trial.pair(), trials.repeated() ? "trial " + trial.trial() : "", "");
  }

  private static Optional<Typical> typical(List<TrialResult> sound) {
    Map<String, List<TrialResult>> byBottleneck = new LinkedHashMap<>();
    for (TrialResult trial : sound) {
      if (trial.resources() != null) {
        String name = Objects.requireNonNullElse(trial.resources().bottleneck().name(), "");
        byBottleneck.computeIfAbsent(name, unused -> new ArrayList<>()).add(trial);
      }
    }
    return byBottleneck.values().stream()
        .max(Comparator.comparingInt(List::size))
        .map(
            alike ->
                new Typical(
                    alike.get(0),
                    Objects.requireNonNull(alike.get(0).resources()),
                    alike.size(),
                    sound.size()));
  }

  private static Cell bottleneck(Typical row) {
    String name = row.used().bottleneck().name();
    Cell cell = name == null ? Cell.muted("none shows") : Cell.plain(name);
    return cell.with(row.of() == 1 ? "" : "in " + row.alike() + " of " + row.of());
  }

  private static <T> void addIfAny(
      List<Column<T>> columns,
      List<T> rows,
      String heading,
      Function<T, @Nullable Number> figure,
      DoubleFunction<String> words) {
    if (rows.stream().anyMatch(row -> figure.apply(row) != null)) {
      columns.add(
          Column.figure(
              heading,
              row -> {
                Number value = figure.apply(row);
                return value == null
                    ? Cell.muted("not known")
                    : Cell.plain(words.apply(value.doubleValue()));
              }));
    }
  }
}
