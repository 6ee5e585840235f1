package dev.storebench.results.analysis;

import dev.storebench.results.model.DrillResult;
import dev.storebench.results.raw.TrialEvent.Drilled;
import dev.storebench.results.raw.TrialEvent.Held;
import dev.storebench.results.raw.TrialEvent.Restored;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Puts a drill's events together. */
final class Drills {
  private Drills() {}

  static DrillResult result(Drilled drilled, long beganNanos, Events events) {
    return new DrillResult(
        drilled.outcome(),
        (drilled.atNanos() - beganNanos) / 1e9,
        Seconds.of(drilled.servingNanos()),
        drilled.movedBytes(),
        drilled.movedItems(),
        drilled.backupBytes(),
        drilled.words(),
        events
            .all(Restored.class)
            .filter(restored -> restored.fault() == drilled.fault())
            .sorted(Comparator.comparing(restored -> restored.momentNanos() != null))
            .map(Drills::restore)
            .toList());
  }

  private static DrillResult.Restore restore(Restored restored) {
    Held held = restored.held();
    boolean verified =
        held != null
            && held.writes() > 0
            && held.writesMissing() + held.recordsMissing() + held.laterPresent() == 0
            && (restored.momentNanos() == null || held.later() > 0);
    return new DrillResult.Restore(
        Seconds.of(restored.momentNanos()),
        Seconds.of(restored.tookNanos()),
        verified,
        held,
        held == null
            ? String.valueOf(restored.words())
            : words(held, restored.momentNanos() != null));
  }

  private static String words(Held held, boolean toMoment) {
    if (held.writes() == 0 || (toMoment && held.later() == 0)) {
      return "No probe write was acknowledged "
          + (held.writes() == 0 ? "before" : "after")
          + " it, so it could not be verified.";
    }
    List<String> parts = new ArrayList<>();
    parts.add(share(held.writesMissing(), held.writes(), "earlier probe writes"));
    if (held.records() > 0) {
      parts.add(share(held.recordsMissing(), held.records(), "loaded records checked"));
    }
    return "It lacked "
        + Words.listed(parts)
        + (toMoment ? ", and held " + share(held.laterPresent(), held.later(), "later writes") : "")
        + (held.lostAnyway() == 0
            ? "."
            : ". The store itself lost "
                + Words.count(held.lostAnyway())
                + " of those writes, perhaps before the backup.");
  }

  private static String share(long part, long whole, String what) {
    return (part == 0 ? "none" : Words.count(part)) + " of " + Words.count(whole) + " " + what;
  }
}
