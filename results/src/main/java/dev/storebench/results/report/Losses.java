package dev.storebench.results.report;

import dev.storebench.results.model.Loss;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Counters;
import dev.storebench.results.model.TrialResult.LoadedSample;
import dev.storebench.results.model.TrialResult.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a trial's read-backs showed, and what they cannot show. */
final class Losses {
  static final String NO_POWER_CUT =
      "kill -9 is no power cut: it leaves the page cache whole, so a write can survive it without"
          + " being on disk.";

  private Losses() {}

  static Cell writes(TrialResult trial) {
    Probe probe = trial.probe();
    return probe == null ? Words.lost(null, 0) : ofAcknowledged(probe.lost(), probe.acknowledged());
  }

  static Cell records(TrialResult trial) {
    LoadedSample loaded = trial.loaded();
    return loaded == null ? Words.NO_FIGURE : Words.lost(loaded.lost(), loaded.checked());
  }

  static Cell increments(TrialResult trial) {
    Counters counters = trial.counters();
    if (counters == null) {
      return Words.NO_FIGURE;
    }
    Cell lost = ofAcknowledged(counters.lost(), counters.acknowledged());
    Long excess = counters.excess();
    return excess == null || excess == 0
        ? lost
        : Cell.bad(lost.text() + "; " + Numbers.count(excess) + " too many");
  }

  static boolean hadFault(TrialResult trial) {
    return trial.faults().stream().anyMatch(fault -> fault.atS() != null);
  }

  /** Whether anything was applied too often or differs, which a group's losses include. */
  static boolean hasExcess(TrialResult trial) {
    Counters counters = trial.counters();
    return (counters != null && counters.excess() != null && counters.excess() > 0)
        || trial.audits().stream()
            .anyMatch(audit -> Loss.wrong(audit) > Objects.requireNonNullElse(audit.lost(), 0L));
  }

  /** Whether jobs are gone that the store may have handed out, rather than lost. */
  static boolean mayBeInTakes(TrialResult trial) {
    return trial.audits().stream()
        .anyMatch(
            audit -> audit.unanswered() > 0 && Objects.requireNonNullElse(audit.lost(), 0L) > 0);
  }

  static boolean showsZeroAfterKill(TrialResult trial) {
    Probe probe = trial.probe();
    LoadedSample loaded = trial.loaded();
    boolean zero =
        (probe != null && isZero(probe.lost())) || (loaded != null && isZero(loaded.lost()));
    return zero
        && trial.faults().stream()
            .anyMatch(fault -> fault.atS() != null && fault.kind().equals("kill"));
  }

  static List<String> sentences(TrialResult trial) {
    List<String> sentences = new ArrayList<>();
    Probe probe = trial.probe();
    if (probe != null || hadFault(trial)) {
      sentences.add(lostWrites(probe));
    }
    if (probe != null && probe.failedButPresent() > 0) {
      sentences.add(
          "The store holds "
              + Numbers.count(probe.failedButPresent())
              + " of the probe writes that it had refused.");
    }
    LoadedSample loaded = trial.loaded();
    if (loaded != null) {
      Long lost = loaded.lost();
      sentences.add(
          lost == null
              ? "The loaded records are " + Words.NOT_VERIFIED + "."
              : wereLost(lost, loaded.checked(), "sampled records"));
    }
    Counters counters = trial.counters();
    if (counters != null) {
      sentences.add(counters(counters));
    }
    trial.audits().forEach(audit -> sentences.add(Audits.sentences(audit)));
    return sentences;
  }

  static List<String> caveats(TrialResult trial) {
    List<String> caveats = new ArrayList<>();
    if (showsZeroAfterKill(trial)) {
      caveats.add(NO_POWER_CUT);
    }
    Probe probe = trial.probe();
    if (probe != null && probe.lost() != null && probe.resolutionS() != null) {
      caveats.add(
          "The probe writes "
              + Numbers.perSecond(probe.rate())
              + ", so the shortest window of loss that it is sure to see is "
              + Numbers.millis(probe.resolutionS() * 1000)
              + ".");
    }
    return caveats;
  }

  private static String lostWrites(@Nullable Probe probe) {
    if (probe == null) {
      return "Lost writes are " + Words.NOT_VERIFIED + ": no probe was read back.";
    }
    if (probe.lost() == null) {
      return "Lost writes are " + Words.NOT_VERIFIED + ": the probe's read-back did not finish.";
    }
    if (probe.acknowledged() == 0) {
      return "No probe write was acknowledged, so no loss could be seen.";
    }
    String lost = wereLost(probe.lost(), probe.acknowledged(), "acknowledged probe writes");
    Double firstS = probe.firstLostS();
    Double lastS = probe.lastLostS();
    if (firstS == null || lastS == null) {
      return lost;
    }
    return lost
        + (probe.lost() == 1 ? " It was written " : " They were written ")
        + Words.during(firstS, lastS)
        + ".";
  }

  private static String counters(Counters counters) {
    Long lost = counters.lost();
    Long excess = counters.excess();
    if (lost == null || excess == null) {
      return "The counters are " + Words.NOT_VERIFIED + ".";
    }
    String checked =
        Numbers.count(counters.checked()) + (counters.checked() == 1 ? " counter" : " counters");
    String text =
        "In "
            + checked
            + " checked, "
            + wereLost(lost, counters.acknowledged(), "acknowledged increments");
    return excess == 0
        ? text
        : text
            + " The totals are "
            + Numbers.count(excess)
            + " too high: the store applied increments twice, or after refusing them.";
  }

  private static Cell ofAcknowledged(@Nullable Long lost, long acknowledged) {
    return acknowledged == 0 && isZero(lost)
        ? Cell.muted("none acknowledged")
        : Words.lost(lost, acknowledged);
  }

  private static String wereLost(long lost, long of, String what) {
    return Words.lost(lost, of).text() + " " + what + (lost == 1 ? " was lost." : " were lost.");
  }

  private static boolean isZero(@Nullable Long lost) {
    return lost != null && lost == 0;
  }
}
