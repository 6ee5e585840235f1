package dev.storebench.results.report;

import dev.storebench.results.compare.Spreads;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For each workload with models: a row for each pair, with each operation's figures side by side.
 */
final class OperationTables {
  private final Trials trials;

  private OperationTables(Trials trials) {
    this.trials = trials;
  }

  /** By title. */
  static Map<String, Table> of(Trials trials) {
    Map<String, List<Group>> byWorkload =
        trials.groups().stream()
            .filter(group -> group.model() != null && group.trials() > 0)
            .collect(Collectors.groupingBy(Group::workload, TreeMap::new, Collectors.toList()));
    Map<String, Table> tables = new LinkedHashMap<>();
    byWorkload.forEach(
        (workload, groups) ->
            tables.put("Each operation of " + workload, new OperationTables(trials).table(groups)));
    return tables;
  }

  private Table table(List<Group> groups) {
    List<TrialResult> sound =
        groups.stream().flatMap(group -> trials.sound(group).stream()).toList();
    List<Column<Group>> columns = new ArrayList<>();
    for (String name :
        sound.stream()
            .flatMap(trial -> trial.judgedOperations().keySet().stream())
            .distinct()
            .sorted()
            .toList()) {
      columns.add(column(name, "p50", each -> latency(each, Percentile.P50)));
      columns.add(column(name, "p99", each -> latency(each, Percentile.P99)));
      columns.add(column(name, "ok/s", OperationTables::throughput));
    }
    List<String> notes = new ArrayList<>();
    if (trials.repeated()) {
      notes.add("Each figure is the median of the trials.");
    }
    if (sound.stream().anyMatch(trial -> trial.baseline() != null)) {
      notes.add("The figures are from before the first fault.");
    }
    notes.add("The mix sets each operation's share of the ok requests a second.");
    return Words.explained(
        Table.inSections(
            groups,
            Trials::load,
            group ->
                trials.label(group.pair(), "", Audits.flag(group.pair(), group.workload(), trials)),
            columns,
            notes));
  }

  /** A cell is made of the operation's figures in each sound trial in which it fell due. */
  private Column<Group> column(
      String operation, String heading, Function<List<Figures>, Cell> cell) {
    return new Column<>(
        new Table.Heading(operation, heading, true),
        group -> {
          List<Figures> each =
              trials.sound(group).stream()
                  .flatMap(trial -> Stream.ofNullable(trial.judgedOperations().get(operation)))
                  .toList();
          return each.isEmpty() ? Words.NO_FIGURE : cell.apply(each);
        });
  }

  private static Cell latency(List<Figures> each, Percentile percentile) {
    List<@Nullable Double> millis = new ArrayList<>();
    each.forEach(figures -> millis.add(figures.latencyMs().at(percentile)));
    boolean thin =
        each.stream().anyMatch(figures -> figures.latencyMs().restsOnFewSamples(percentile));
    return Repeats.median(
        Spreads.ranked(millis, false),
        ms -> Numbers.millis(ms) + (thin ? Words.THIN : ""),
        Words.NOT_MET);
  }

  private static Cell throughput(List<Figures> each) {
    List<@Nullable Double> rates = new ArrayList<>();
    each.forEach(figures -> rates.add(figures.throughput()));
    return Repeats.median(Spreads.ranked(rates, true), Numbers::measured, "none");
  }
}
