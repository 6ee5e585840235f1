package dev.storebench.results.report;

import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Gate.Check;
import dev.storebench.results.model.Gate.Counted;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.report.Table.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The wording of a run held against its baseline: one row a check, and what they come to. */
final class GateTable {
  private static final Counted NO_REJOINS = new Counted(0, 0);

  private GateTable() {}

  static Table of(Gate gate, Function<Pair, Label> label) {
    List<Column<Check>> columns =
        List.of(
            Column.text("Figure", Check::figure),
            Column.figure(
                "Baseline",
                check ->
                    marked(
                        value(check, check.before(), check.trials().before()),
                        rejoins(check).before())),
            Column.figure(
                "Now",
                check ->
                    marked(
                        value(check, check.after(), check.trials().after()),
                        rejoins(check).after())),
            Column.figure("Change", check -> change(check.contrast())),
            Column.figure("Could see", GateTable::visible),
            Column.words("Check", GateTable::result));
    List<String> notes = new ArrayList<>();
    notes.add(
        "Figures are medians of the trials. Change compares their geometric means, with its 95%"
            + " interval. Could see is the least regression that would fail four times in five.");
    if (gate.checks().stream().anyMatch(check -> !rejoins(check).equals(NO_REJOINS))) {
      notes.add(Words.TO_REJOIN);
    }
    return Table.inSections(
        gate.checks(), GateTable::load, check -> label.apply(check.pair()), columns, notes);
  }

  /** The verdict, and how large a regression could have passed unseen. */
  static String outcome(Gate gate) {
    if (gate.checks().isEmpty()) {
      return "Nothing could be checked against " + gate.baseline() + ".";
    }
    long regressed = gate.checks().stream().filter(Check::regressed).count();
    return "Against "
        + gate.baseline()
        + ", with "
        + Numbers.percent(gate.maxRegression())
        + " allowed, "
        + (regressed == 0 ? "none" : Numbers.count(regressed))
        + " of "
        + Words.counted(gate.checks().size(), "check")
        + " showed a regression."
        + sight(gate);
  }

  /** Why the gate has not passed although nothing regressed. */
  static Optional<String> blind(Gate gate) {
    String unseen =
        gate.checks().stream()
            .filter(Check::blind)
            .findFirst()
            .map(check -> check.pair().label() + " (" + load(check) + "): " + check.message())
            .orElse("No check could have seen a regression.");
    return Optional.of("The gate has not passed. " + unseen).filter(unused -> gate.exitCode() == 3);
  }

  static List<String> alerts(Gate gate) {
    return blind(gate).map(List::of).orElseGet(() -> regressions(gate));
  }

  private static List<String> regressions(Gate gate) {
    return gate.checks().stream()
        .filter(Check::regressed)
        .map(check -> check.pair().label() + " (" + load(check) + "): " + check.message())
        .toList();
  }

  static String load(Check check) {
    return Words.load(check.workload(), check.asked());
  }

  /** For each figure, what the least sensitive of its checks could see. */
  private static String sight(Gate gate) {
    Map<String, Double> largest = new LinkedHashMap<>();
    List<String> blind = new ArrayList<>();
    for (Check check : gate.checks()) {
      if (check.visible() == null) {
        blind.add(check.figure());
      } else {
        largest.merge(check.figure(), check.visible(), Math::max);
      }
    }
    List<String> sizes = new ArrayList<>();
    largest.forEach((figure, share) -> sizes.add(Numbers.percent(share) + " in " + figure));
    return (sizes.isEmpty()
            ? ""
            : " These trials could see a regression of "
                + Words.listed(sizes)
                + "; a smaller one may pass.")
        + (blind.isEmpty()
            ? ""
            : " No such size is known for "
                + Words.counted(blind.size(), "check")
                + " of "
                + Words.listed(blind.stream().distinct().toList())
                + ".");
  }

  private static Cell value(Check check, @Nullable Double value, int trials) {
    if (trials == 0) {
      return Cell.bad("not measured");
    }
    return switch (check.figure()) {
      case "throughput", "capacity" ->
          value == null ? Cell.bad("none") : Cell.plain(Numbers.perSecond(value));
      case "recovery" -> value == null ? Cell.bad("no recovery time") : Words.seconds(value);
      case "lost" ->
          value == null ? Cell.bad(Words.NOT_VERIFIED) : Cell.plain(Numbers.exact(value));
      default -> value == null ? Cell.bad(Words.NOT_MET) : Cell.plain(Numbers.millis(value));
    };
  }

  private static Counted rejoins(Check check) {
    return Objects.requireNonNullElse(check.toRejoin(), NO_REJOINS);
  }

  private static Cell marked(Cell value, int rejoins) {
    return rejoins == 0 ? value : value.with("to rejoin in " + rejoins);
  }

  private static Cell change(Contrast contrast) {
    if (contrast.ratio() == null) {
      return Words.NO_FIGURE;
    }
    Cell change = Cell.plain(Numbers.change(contrast.ratio()));
    return contrast.low() == null || contrast.high() == null
        ? change
        : change.with(Numbers.change(contrast.low()) + " to " + Numbers.change(contrast.high()));
  }

  /** Without an interval, a check that did not fail has shown little. */
  private static Cell result(Check check) {
    if (check.regressed()) {
      return Cell.bad("regressed");
    }
    return check.contrast().low() == null ? Cell.muted("none seen") : Cell.plain("passed");
  }

  private static Cell visible(Check check) {
    return check.visible() == null ? Words.NO_FIGURE : Cell.plain(Numbers.percent(check.visible()));
  }
}
