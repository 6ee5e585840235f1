package dev.storebench.results.analysis;

import dev.storebench.results.model.FaultResult.Promotion;
import dev.storebench.results.model.FaultResult.Redundancy;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent.Ended;
import dev.storebench.results.raw.TrialEvent.FaultFailed;
import dev.storebench.results.raw.TrialEvent.FaultHealed;
import dev.storebench.results.raw.TrialEvent.FaultStruck;
import dev.storebench.results.raw.TrialEvent.Formed;
import dev.storebench.results.raw.TrialEvent.InStep;
import dev.storebench.results.raw.TrialEvent.Promoted;
import dev.storebench.results.raw.TrialEvent.Warned;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster said of its leaders and its copies after one fault.
 *
 * @param redundancy null where the store is no cluster that storebench started
 */
record Copies(
    List<Promotion> promotions,
    @Nullable Redundancy redundancy,
    @Nullable Double redundancyS,
    @Nullable Double catchUpS) {

  /**
   * Reads one fault's events.
   *
   * @param fromNanos the earliest that a promotion can be this fault's doing
   * @param nextNanos when the next fault struck, if one did
   */
  static Copies after(FaultStruck struck, long fromNanos, Optional<Long> nextNanos, Events events) {
    int fault = struck.fault();
    List<Promotion> promotions = promotions(events, fromNanos, nextNanos.orElse(Long.MAX_VALUE));
    Optional<Long> inStep =
        events.first(InStep.class, event -> event.fault() == fault).map(InStep::atNanos);
    if (inStep.isEmpty()) {
      return new Copies(promotions, whyNot(fault, nextNanos.isPresent(), events), null, null);
    }
    return new Copies(
        promotions,
        Redundancy.IN_STEP,
        (inStep.get() - struck.atNanos()) / 1e9,
        events
            .first(FaultHealed.class, event -> event.fault() == fault)
            .map(healed -> (inStep.get() - healed.atNanos()) / 1e9)
            .orElse(null));
  }

  /** Tells of the promotions that came before any fault could have caused them. */
  static Optional<Warning> unprovoked(Events events, long beforeNanos) {
    List<Promotion> promotions = promotions(events, 0, beforeNanos);
    if (promotions.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Warning(
            "leader-changed",
            promotions.stream()
                .map(each -> each.node() + " at " + Words.number(each.atS()) + " s")
                .collect(
                    Collectors.joining(
                        ", ",
                        "A new leader took over before any fault: ",
                        ". The failure timers may be too short for this machine and load."))));
  }

  private static List<Promotion> promotions(Events events, long fromNanos, long untilNanos) {
    return events
        .all(Promoted.class)
        .filter(event -> event.atNanos() >= fromNanos && event.atNanos() < untilNanos)
        .sorted(Comparator.comparingLong(Promoted::atNanos))
        .map(event -> new Promotion(event.node(), event.atNanos() / 1e9))
        .toList();
  }

  private static @Nullable Redundancy whyNot(int fault, boolean followed, Events events) {
    if (events.last(Formed.class).isEmpty()) {
      return null;
    }
    if (followed) {
      return Redundancy.NEXT_FAULT_FIRST;
    }
    boolean waitedOut =
        events.first(Warned.class, event -> event.code().equals("not-in-step")).isPresent()
            || (events.first(Ended.class, event -> event.status() == Status.COMPLETE).isPresent()
                && events.first(FaultFailed.class, event -> event.fault() == fault).isEmpty());
    return waitedOut ? Redundancy.NOT_IN_STEP : Redundancy.NOT_MEASURED;
  }
}
