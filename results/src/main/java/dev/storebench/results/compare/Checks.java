package dev.storebench.results.compare;

import dev.storebench.results.model.Contrast;
import dev.storebench.results.model.Contrast.Verdict;
import dev.storebench.results.model.Digits;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Gate.Check;
import dev.storebench.results.model.Gate.Counted;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One group against its partner in the baseline.
 *
 * @param pairs how many groups the gate checks in all
 */
record Checks(Group after, Group before, int pairs, double tolerance) {
  List<Check> all() {
    List<Check> checks = new ArrayList<>();
    Match.figures(after.asked()).forEach(figure -> checks.add(byRatio(figure)));
    Counted rejoins = new Counted(before.toRejoin(), after.toRejoin());
    byCount("recovery", Group::recoveryS, Objects::isNull, "had no recovery time", rejoins)
        .ifPresent(checks::add);
    byCount(
            "lost",
            Group::lost,
            lost -> lost == null || lost > 0,
            "lost data or was not verified",
            null)
        .ifPresent(checks::add);
    return checks;
  }

  private Check byRatio(Figure figure) {
    Match match = new Match(figure, after, before, pairs);
    Contrast contrast = match.contrast();
    Double ratio = contrast.ratio();
    Double low = contrast.low();
    Double high = contrast.high();
    if (ratio == null || low == null || high == null) {
      // A figure that the baseline always met must not pass for want of a number.
      boolean regressed = match.unmet(after) > 0 && match.unmet(before) == 0;
      String lead = regressed ? "The %s regressed. " : "No regression in %s could be seen. ";
      return check(
          figure, contrast, null, regressed, lead.formatted(figure.label()) + contrast.reason());
    }
    boolean falls = figure.higherIsBetter();
    boolean regressed =
        falls ? high < 1 && ratio < 1 - tolerance : low > 1 && ratio > 1 + tolerance;
    double visibleLog = match.visible(falls ? -Math.log1p(-tolerance) : Math.log1p(tolerance));
    double visible = falls ? -Math.expm1(-visibleLog) : Math.expm1(visibleLog);
    String message =
        "The %s %s by %s (95%% interval: %s to %s times the baseline's). "
                .formatted(
                    figure.label(),
                    ratio < 1 ? "fell" : "rose",
                    percent(Math.abs(ratio - 1)),
                    digits(low),
                    digits(high))
            + (regressed
                ? "At most " + percent(tolerance) + " is allowed."
                : "These trials could have shown a regression of "
                    + percent(visible)
                    + " or more.");
    return check(figure, contrast, visible, regressed, message);
  }

  /** For figures without a ratio, what never happened before must not happen now. */
  private Optional<Check> byCount(
      String name,
      Function<Group, @Nullable Spread> figure,
      Predicate<@Nullable Double> bad,
      String what,
      @Nullable Counted rejoins) {
    Spread now = figure.apply(after);
    Spread then = figure.apply(before);
    if (now == null || then == null) {
      return Optional.empty();
    }
    long badNow = now.values().stream().filter(bad).count();
    long badThen = then.values().stream().filter(bad).count();
    boolean regressed = badThen == 0 && badNow > 0;
    boolean always = regressed && badNow == now.values().size() && badNow >= Group.FEWEST_TRIALS;
    String reason =
        "It %s in %s of %s trials, against %s of %s."
            .formatted(what, badNow, now.values().size(), badThen, then.values().size());
    Contrast contrast =
        new Contrast(null, null, null, always ? Verdict.WORSE : Verdict.INCONCLUSIVE, reason);
    return Optional.of(
        new Check(
            after.store(),
            after.model(),
            after.workload(),
            after.asked(),
            name,
            then.median(),
            now.median(),
            contrast,
            null,
            regressed,
            regressed ? reason : reason + " require." + name + " sets a limit on it.",
            new Counted(then.values().size(), now.values().size()),
            rejoins));
  }

  private Check check(
      Figure figure,
      Contrast contrast,
      @Nullable Double visible,
      boolean regressed,
      String message) {
    return new Check(
        after.store(),
        after.model(),
        after.workload(),
        after.asked(),
        figure.label(),
        Spreads.ranked(before.values(figure), figure.higherIsBetter()).median(),
        Spreads.ranked(after.values(figure), figure.higherIsBetter()).median(),
        contrast,
        visible,
        regressed,
        message,
        new Counted(before.values(figure).size(), after.values(figure).size()),
        null);
  }

  private static String percent(double share) {
    return digits(Math.round(share * 1e4) / 100.0) + "%";
  }

  private static String digits(double value) {
    return Digits.three(value).toPlainString();
  }
}
