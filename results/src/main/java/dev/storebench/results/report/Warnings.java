package dev.storebench.results.report;

import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The trials' warnings: in a few lines, and one by one. */
final class Warnings {
  private static final int MOST_WORDINGS = 2;

  private record Raised(TrialResult trial, Warning warning) {}

  private Warnings() {}

  /** A line for each wording of a code; for a code with many, one line with an example. */
  static List<String> lines(Trials trials) {
    Map<String, List<Raised>> byCode =
        raised(trials).stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.warning().code(), LinkedHashMap::new, Collectors.toList()));
    List<String> lines = new ArrayList<>();
    byCode.forEach(
        (code, all) -> {
          Map<String, List<Raised>> wordings =
              all.stream()
                  .collect(
                      Collectors.groupingBy(
                          one -> Words.sentence(one.warning().message()),
                          LinkedHashMap::new,
                          Collectors.toList()));
          if (wordings.size() <= MOST_WORDINGS) {
            wordings.forEach(
                (message, alike) ->
                    lines.add(who(alike, trials) + ": " + message + " (" + code + ")"));
          } else {
            Raised first = all.get(0);
            lines.add(
                "%s. For example, %s: %s (%s)"
                    .formatted(
                        who(all, trials),
                        trials.label(first.trial()).name(),
                        Words.sentence(first.warning().message()),
                        code));
          }
        });
    return lines;
  }

  static Table table(Trials trials) {
    List<Column<Raised>> columns =
        List.of(
            Column.words("Warning", row -> new Cell(row.warning().code(), Cell.Tone.WARNING, "")),
            Column.text("Message", row -> row.warning().message()));
    return Table.of(raised(trials), row -> trials.label(row.trial()), columns, List.of());
  }

  private static List<Raised> raised(Trials trials) {
    return trials.all().stream()
        .flatMap(trial -> trial.warnings().stream().map(warning -> new Raised(trial, warning)))
        .toList();
  }

  private static String who(List<Raised> raised, Trials trials) {
    List<String> names = new ArrayList<>();
    for (Pair pair : trials.pairs()) {
      List<Label> warned =
          raised.stream()
              .map(Raised::trial)
              .filter(trial -> trial.pair().equals(pair))
              .map(trials::label)
              .distinct()
              .toList();
      long all = trials.all().stream().filter(trial -> trial.pair().equals(pair)).count();
      if (warned.size() == 1) {
        names.add(warned.get(0).name());
      } else if (!warned.isEmpty()) {
        names.add(
            warned.size() == all
                ? pair.label()
                : pair.label() + " (" + warned.size() + " of " + all + " trials)");
      }
    }
    return names.size() > 2 && names.equals(trials.pairs().stream().map(Pair::label).toList())
        ? "All " + trials.rival() + "s"
        : String.join("; ", names);
  }
}
