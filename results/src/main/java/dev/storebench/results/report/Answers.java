package dev.storebench.results.report;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.Spread;
import dev.storebench.results.model.TrialResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences at the top: who meets the SLO, who is best, capacity, and what faults did. */
final class Answers {
  private static final String STEADY = "steady";

  /** More figures than this read better in the table than in a sentence. */
  private static final int MOST_NAMED = 6;

  private final RunResult run;
  private final Trials trials;
  private final List<Answer> answers = new ArrayList<>();
  private boolean lacksTrials;

  private Answers(RunResult run, Trials trials) {
    this.run = run;
    this.trials = trials;
  }

  static List<Answer> of(RunResult run, Trials trials) {
    Answers top = new Answers(run, trials);
    Map<String, List<Group>> loads =
        trials.groups().stream()
            .collect(Collectors.groupingBy(Trials::load, LinkedHashMap::new, Collectors.toList()));
    // Data that went wrong matters more than any speed.
    boolean wrong = trials.any(Audits::wentWrong);
    if (wrong) {
      top.answers.addAll(Audits.answers(trials));
    }
    Set<String> searched = new HashSet<>();
    for (List<Group> groups : loads.values()) {
      Group first = groups.get(0);
      if (first.asked().needsCapacity() && searched.add(first.workload())) {
        top.capacity(groups);
      }
      if (first.asked().kind() != Rate.Kind.FIND) {
        top.load(groups);
      }
    }
    top.answers.addAll(FaultAnswers.of(trials));
    top.answers.addAll(Survey.answers(trials));
    if (!wrong) {
      top.answers.addAll(Audits.answers(trials));
    }
    top.certainty();
    if (run.gate() != null) {
      top.add("Regressions", List.of(GateTable.outcome(run.gate())));
    }
    return top.answers;
  }

  private void add(String topic, List<String> sentences) {
    if (!sentences.isEmpty()) {
      answers.add(new Answer(topic, sentences, false));
    }
  }

  private void load(List<Group> groups) {
    List<Group> measured = groups.stream().filter(group -> group.trials() > 0).toList();
    boolean closed = groups.get(0).asked().kind() == Rate.Kind.MAX;
    List<String> sentences = new ArrayList<>();
    Duration slo = run.criteria().sloP99();
    if (!measured.isEmpty() && (slo == null || closed)) {
      sentences.add(figures(measured, closed));
    }
    if (slo != null) {
      sentences.addAll(slo(measured, slo.toNanos() / 1e6));
    }
    standing(closed ? Figure.THROUGHPUT : Figure.P99, groups).ifPresent(sentences::add);
    List<String> absent =
        groups.stream()
            .filter(group -> group.trials() == 0)
            .map(group -> group.pair().label())
            .toList();
    if (!absent.isEmpty()) {
      sentences.add("There is no sound trial of " + Words.listed(absent) + ".");
    }
    add(Trials.load(groups.get(0)) + shapes(groups), sentences);
  }

  /** Only joined runs can differ in it. */
  private String shapes(List<Group> groups) {
    List<String> shapes =
        groups.stream()
            .flatMap(group -> trials.of(group).stream())
            .map(trial -> Objects.requireNonNullElse(trial.shape(), STEADY))
            .distinct()
            .toList();
    return shapes.stream().allMatch(STEADY::equals) ? "" : " (" + String.join("; ", shapes) + ")";
  }

  private Optional<String> standing(Figure figure, List<Group> groups) {
    List<Group> keeping =
        groups.stream()
            .filter(group -> Audits.flag(group.pair(), group.workload(), trials).isEmpty())
            .toList();
    List<String> barred =
        groups.stream()
            .filter(group -> !keeping.contains(group))
            .map(group -> group.pair().label())
            .toList();
    List<String> sentences = new ArrayList<>();
    if (!barred.isEmpty() && groups.size() > 1) {
      sentences.add(
          Words.listed(barred) + " cannot win, since data went wrong with no fault at all.");
    }
    if (!keeping.isEmpty()) {
      Standing standing = new Standing(figure, keeping, run.comparisons(), !barred.isEmpty());
      lacksTrials |= standing.lacksTrials();
      standing.sentence().ifPresent(sentences::add);
    }
    return Optional.of(String.join(" ", sentences)).filter(text -> !text.isEmpty());
  }

  /** In order of name, which ranks nobody. */
  private static String figures(List<Group> groups, boolean closed) {
    Figure figure = closed ? Figure.THROUGHPUT : Figure.P99;
    List<Double> medians =
        groups.stream()
            .flatMap(
                group -> Stream.ofNullable((closed ? group.throughput() : group.p99Ms()).median()))
            .sorted()
            .toList();
    if (groups.size() > MOST_NAMED
        && medians.size() == groups.size()
        && groups.stream()
            .allMatch(group -> group.values(figure).stream().allMatch(Objects::nonNull))) {
      return (closed ? "Throughput ranged from %s to %s/s." : "p99 ranged from %s to %s ms.")
          .formatted(
              Numbers.measured(medians.get(0)), Numbers.measured(medians.get(medians.size() - 1)));
    }
    List<String> each = new ArrayList<>();
    for (Group group : groups) {
      Cell cell =
          closed
              ? Repeats.cell(group.throughput(), Numbers::measured, "/s", "none")
              : Repeats.cell(group.p99Ms(), Numbers::measured, " ms", Words.NOT_MET);
      each.add(withAnyLack(cell) + " for " + group.pair().label());
    }
    return (closed ? "Throughput was " : "p99 was ") + Words.listed(each) + ".";
  }

  private static String withAnyLack(Cell cell) {
    return cell.tone() == Cell.Tone.BAD ? cell.whole() : cell.text();
  }

  private List<String> slo(List<Group> groups, double limitMs) {
    List<String> met = new ArrayList<>();
    List<String> missed = new ArrayList<>();
    List<String> mixed = new ArrayList<>();
    List<String> narrow = new ArrayList<>();
    for (Group group : groups) {
      int held = Objects.requireNonNullElse(group.sloMet(), 0);
      Spread p99 = group.p99Ms();
      if (held == group.trials() && p99.worst() != null) {
        met.add(
            group.pair().label()
                + " ("
                + Numbers.percent(1 - p99.worst() / limitMs)
                + " to spare)");
        if (p99.high() != null && p99.high() > limitMs) {
          narrow.add(group.pair().label());
        }
      } else if (held > 0) {
        mixed.add(
            group.pair().label()
                + " met the SLO in only "
                + held
                + " of "
                + group.trials()
                + " trials.");
      } else if (p99.median() == null) {
        missed.add(group.pair().label() + " (over 1% of requests not ok)");
      } else {
        missed.add(
            group.pair().label() + " (" + Numbers.percent(p99.median() / limitMs - 1) + " over)");
      }
    }
    List<String> sentences = new ArrayList<>();
    boolean leftOut = groups.stream().anyMatch(group -> group.unsound() > 0);
    String always =
        leftOut ? " in every sound trial." : trials.repeated() ? " in every trial." : ".";
    if (!met.isEmpty()) {
      sentences.add(namedOrCounted(met, groups) + " met the SLO" + always);
    }
    if (!narrow.isEmpty()) {
      sentences.add(
          "For "
              + Words.listed(narrow)
              + " that is not sure: the interval of p99 reaches past the limit.");
    }
    sentences.addAll(mixed);
    if (!missed.isEmpty()) {
      sentences.add(namedOrCounted(missed, groups) + " missed the SLO" + always);
    }
    return sentences;
  }

  private String namedOrCounted(List<String> some, List<Group> all) {
    return trials.hasModels() && some.size() > MOST_NAMED
        ? some.size() + " of the " + all.size() + " pairs"
        : Words.listed(some);
  }

  private void capacity(List<Group> groups) {
    List<String> each = new ArrayList<>();
    for (Group group : groups) {
      Spread capacity = group.capacity();
      String words =
          capacity == null || capacity.values().isEmpty()
              ? "not measured"
              : (group.capacityAtLeast() && capacity.median() != null ? "at least " : "")
                  + withAnyLack(Repeats.cell(capacity, Numbers::measured, "/s", "not found"));
      each.add(words + " for " + group.pair().label());
    }
    String limit =
        run.capacities().stream()
            .map(search -> " with a p99 within " + Numbers.exact(search.sloMs()) + " ms")
            .distinct()
            .collect(Collectors.joining(" or"));
    List<String> sentences = new ArrayList<>();
    sentences.add("The highest rate" + limit + " was " + Words.listed(each) + ".");
    if (groups.stream().anyMatch(Group::capacityAtLeast)) {
      sentences.add("\"At least\" means that storebench gave out before the store did.");
    }
    if (trials.groups().stream().anyMatch(group -> group.asked().equals(Rate.FIND))) {
      standing(Figure.CAPACITY, groups).ifPresent(sentences::add);
    } else if (groups.size() > 1) {
      // A share alone gets one search a store, however many trials there are.
      sentences.add("To compare the capacities, add find to the rates.");
    }
    add("Capacity for " + groups.get(0).workload(), sentences);
  }

  private void certainty() {
    List<String> sentences = new ArrayList<>();
    if (lacksTrials) {
      sentences.add(
          "No winner can be named where a "
              + trials.rival()
              + " has fewer than three sound trials. To get one, run again with --trials 3 or more.");
    } else if (!trials.repeated() && trials.any(TrialResult::measured)) {
      sentences.add(
          "One trial does not show how much the figures vary. For intervals, run again with --trials 3 or more.");
    }
    if (trials.any(
        trial ->
            trial.warnings().stream().anyMatch(one -> one.code().equals("unequal-guarantees")))) {
      sentences.add("The stores do not promise the same, so weigh each figure with its guarantee.");
    }
    add("How sure", sentences);
  }
}
