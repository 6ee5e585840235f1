package dev.storebench.results.report;

import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Stale;
import java.util.Optional;

/** The wording of what the stale-read probe saw. */
final class StaleReads {
  private StaleReads() {}

  static Cell cell(TrialResult trial) {
    Stale stale = trial.stale();
    if (stale == null) {
      return Words.NO_FIGURE;
    }
    Double share = stale.share();
    if (share == null) {
      return Cell.muted("not measured");
    }
    return stale.stale() == 0
        ? Cell.plain("0 of " + Numbers.count(stale.reads()))
        : Cell.bad(Numbers.percent(share) + ", up to " + Words.seconds(stale.maxAgeS()).text());
  }

  static Optional<String> sentences(TrialResult trial) {
    return Optional.ofNullable(trial.stale()).map(StaleReads::sentences);
  }

  private static String sentences(Stale stale) {
    Double share = stale.share();
    if (share == null) {
      return "Stale reads were not measured, as the store answered no probe "
          + (stale.reads() == 0 ? "read." : "write.");
    }
    String counted =
        Numbers.count(stale.stale()) + " of " + Numbers.count(stale.reads()) + " probe reads";
    Double firstS = stale.firstS();
    Double lastS = stale.lastS();
    if (firstS == null || lastS == null) {
      return counted + " were stale.";
    }
    return counted
        + " ("
        + Numbers.percent(share)
        + (stale.stale() == 1 ? ") was stale, by " : ") were stale, by up to ")
        + Words.seconds(stale.maxAgeS()).text()
        + (stale.stale() == 1 ? ". It came " : ". They came ")
        + Words.during(firstS, lastS)
        + ".";
  }

  static Optional<String> caveat(TrialResult trial) {
    return Optional.ofNullable(trial.stale())
        .filter(stale -> stale.stale() > 0)
        .map(
            stale ->
                "The share of stale reads is for records that change every "
                    + Numbers.seconds(stale.rewriteS())
                    + ".");
  }
}
