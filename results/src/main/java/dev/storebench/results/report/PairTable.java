package dev.storebench.results.report;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.results.model.Comparison;
import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each two rivals under each load, with a column for each figure that was compared. */
final class PairTable {
  private record Rivals(String workload, String load, Pair a, Pair b) {}

  private PairTable() {}

  static Table of(RunResult run, Trials trials) {
    Map<Rivals, Map<Figure, Contrast>> pairs = new LinkedHashMap<>();
    run.comparisons().stream()
        .sorted(
            Comparator.comparing(Comparison::workload).thenComparing(Comparison::asked, Rate.ORDER))
        .forEachOrdered(
            one ->
                pairs
                    .computeIfAbsent(
                        new Rivals(
                            one.workload(),
                            Words.load(one.workload(), one.asked()),
                            one.a(),
                            one.b()),
                        unused -> new EnumMap<>(Figure.class))
                    .put(one.figure(), one.contrast()));
    List<Column<Map.Entry<Rivals, Map<Figure, Contrast>>>> columns = new ArrayList<>();
    columns.add(
        Column.text("Against", pair -> label(pair.getKey().b(), pair.getKey(), trials).text()));
    for (Figure figure :
        run.comparisons().stream().map(Comparison::figure).distinct().sorted().toList()) {
      columns.add(Column.figure(figure.label(), pair -> cell(pair.getValue().get(figure))));
    }
    List<String> notes = new ArrayList<>();
    notes.add(
        "A ratio is the first %1$s's figure over the second's, with its 95%% interval, and the verdict is on the first %1$s. Equivalent means within 5%%."
            .formatted(trials.rival()));
    notes.addAll(
        Words.atMost(
            4,
            run.comparisons().stream()
                .flatMap(one -> Stream.ofNullable(one.contrast().reason()))
                .distinct()
                .toList(),
            "result.json"));
    return Table.inSections(
        List.copyOf(pairs.entrySet()),
        pair -> pair.getKey().load(),
        pair -> label(pair.getKey().a(), pair.getKey(), trials),
        columns,
        notes);
  }

  private static Label label(Pair pair, Rivals rivals, Trials trials) {
    return trials.label(pair, "", Audits.flag(pair, rivals.workload(), trials));
  }

  private static Cell cell(@Nullable Contrast contrast) {
    if (contrast == null) {
      return Words.NO_FIGURE;
    }
    String text =
        Names.of(contrast.verdict())
            + (contrast.ratio() == null ? "" : ", " + Numbers.times(contrast.ratio()));
    Cell cell =
        contrast.verdict() == Contrast.Verdict.INCONCLUSIVE ? Cell.muted(text) : Cell.plain(text);
    return contrast.low() == null || contrast.high() == null
        ? cell
        : cell.with(Numbers.measured(contrast.low()) + " to " + Numbers.measured(contrast.high()));
  }
}
