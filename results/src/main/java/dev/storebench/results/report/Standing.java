package dev.storebench.results.report;

import dev.storebench.results.model.Comparison;
import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Contrast.Verdict;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import dev.storebench.results.raw.Pair;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of some pairs is best in one figure, as far as the comparisons support it. */
final class Standing {

  private final Figure figure;
  private final List<Group> rivals;
  private final List<Comparison> comparisons;
  private final boolean othersFailed;
  private final boolean othersBarred;

  /**
   * The groups are those of one workload at one rate.
   *
   * @param othersBarred whether the sentence follows one on pairs that were left out
   */
  Standing(Figure figure, List<Group> groups, List<Comparison> all, boolean othersBarred) {
    this.othersBarred = othersBarred;
    this.figure = figure;
    rivals = groups.stream().filter(group -> !group.values(figure).isEmpty()).toList();
    othersFailed = rivals.size() < groups.size();
    comparisons =
        all.stream()
            .filter(
                one -> one.figure() == figure && one.workload().equals(groups.get(0).workload()))
            .filter(one -> figure == Figure.CAPACITY || one.asked().equals(groups.get(0).asked()))
            .toList();
  }

  /** Whether there are stores to compare, and one has too few trials for it. */
  boolean lacksTrials() {
    return rivals.size() > 1
        && rivals.stream().anyMatch(group -> group.values(figure).size() < Group.FEWEST_TRIALS);
  }

  /** Empty for a lone store, and where trials are lacking. */
  Optional<String> sentence() {
    if (rivals.size() < 2 || lacksTrials()) {
      return Optional.empty();
    }
    // Stable, so ties keep the order of names.
    List<Group> ranked =
        rivals.stream().sorted(Comparator.comparingLong(this::wins).reversed()).toList();
    Group first = ranked.get(0);
    if (wins(first) == rivals.size() - 1) {
      return Optional.of(winner(first, ranked.subList(1, ranked.size())));
    }
    List<Group> level =
        ranked.stream().filter(group -> others(group, Verdict.WORSE).isEmpty()).toList();
    List<Group> close =
        level.size() > 1
            ? level
            : rivals.stream()
                .filter(group -> !others(first, Verdict.BETTER).contains(group))
                .toList();
    String names = Words.listed(close.stream().map(Group::pair).sorted().map(Pair::label).toList());
    boolean equivalent =
        close.stream()
            .allMatch(
                group ->
                    others(group, Verdict.EQUIVALENT).stream().filter(close::contains).count()
                        == close.size() - 1);
    return Optional.of(
        "No winner in "
            + figure.label()
            + ": "
            + (equivalent
                ? names + " are equivalent, within 5%."
                : "the trials do not single out one of " + names + "." + reason(close)));
  }

  /** Why a pair of these has no interval, if one has none. */
  private String reason(List<Group> groups) {
    return groups.stream()
        .flatMap(first -> groups.stream().flatMap(second -> contrast(first, second).stream()))
        .flatMap(contrast -> Stream.ofNullable(contrast.reason()))
        .findFirst()
        .map(" "::concat)
        .orElse("");
  }

  private String winner(Group winner, List<Group> beaten) {
    String among = othersBarred ? "others" : winner.model() == null ? "stores" : "pairs";
    String claim =
        (othersFailed || othersBarred
                ? "Of the " + among + (othersFailed ? " that were measured, " : ", ")
                : "")
            + winner.pair().label()
            + (figure.higherIsBetter() ? " has the highest " : " has the lowest ")
            + figure.label();
    String margin = "";
    double nearest = Double.POSITIVE_INFINITY;
    for (Group other : beaten) {
      Contrast contrast = contrast(winner, other).orElseThrow();
      Double ratio = contrast.ratio();
      if (ratio != null
          && contrast.low() != null
          && contrast.high() != null
          && Math.abs(Math.log(ratio)) < nearest) {
        nearest = Math.abs(Math.log(ratio));
        margin =
            ": %s times that of %s%s (95%% interval %s to %s)"
                .formatted(
                    Numbers.measured(ratio),
                    beaten.size() > 1 ? "the next, " : "",
                    other.pair().label(),
                    Numbers.measured(contrast.low()),
                    Numbers.measured(contrast.high()));
      }
    }
    return claim
        + (margin.isEmpty() ? ", as the only one that had the figure in its trials" : margin)
        + ".";
  }

  private long wins(Group group) {
    return others(group, Verdict.BETTER).size();
  }

  /** Those against which the group has this verdict. */
  private List<Group> others(Group group, Verdict verdict) {
    return rivals.stream()
        .filter(other -> contrast(group, other).filter(one -> one.verdict() == verdict).isPresent())
        .toList();
  }

  /** The first over the second, whichever way round the run gives the pair. */
  private Optional<Contrast> contrast(Group first, Group second) {
    for (Comparison one : comparisons) {
      if (one.a().equals(first.pair()) && one.b().equals(second.pair())) {
        return Optional.of(one.contrast());
      }
      if (one.b().equals(first.pair()) && one.a().equals(second.pair())) {
        return Optional.of(turned(one.contrast()));
      }
    }
    return Optional.empty();
  }

  private static Contrast turned(Contrast contrast) {
    Verdict verdict =
        switch (contrast.verdict()) {
          case BETTER -> Verdict.WORSE;
          case WORSE -> Verdict.BETTER;
          case EQUIVALENT, INCONCLUSIVE -> contrast.verdict();
        };
    return new Contrast(
        inverse(contrast.ratio()),
        inverse(contrast.high()),
        inverse(contrast.low()),
        verdict,
        contrast.reason());
  }

  private static @Nullable Double inverse(@Nullable Double ratio) {
    return ratio == null ? null : 1 / ratio;
  }
}
