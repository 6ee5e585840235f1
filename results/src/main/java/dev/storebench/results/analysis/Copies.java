package dev.storebench.results.analysis;

import dev.storebench.results.model.FaultResult.Promotion;
import dev.storebench.results.model.FaultResult.Redundancy;
import dev.storebench.results.model.TrialResult.Warning;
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
    @Nullable Long inStepNanos,
    @Nullable Double catchUpS) {

  /**
   * Reads one fault's events.
   *
   * @param nextNanos when the next fault struck, if one did
   */
  static Copies after(FaultStruck struck, Optional<Long> nextNanos, Events events) {
    int fault = struck.fault();
    long untilNanos = nextNanos.orElse(Long.MAX_VALUE);
    List<Promotion> promotions = promotions(events, struck.atNanos(), untilNanos);
    Optional<Long> inStep =
        events
            .first(InStep.class, event -> event.fault() == fault && event.atNanos() < untilNanos)
            .map(InStep::atNanos);
    if (inStep.isEmpty()) {
      return new Copies(promotions, whyNot(nextNanos.isPresent(), events), null, null);
    }
    // If another fault was healed later, the copies waited for that one.
    Optional<Double> catchUpS =
        events
            .all(FaultHealed.class)
            .filter(healed -> healed.atNanos() <= inStep.get())
            .max(Comparator.comparingLong(FaultHealed::atNanos))
            .filter(healed -> healed.fault() == fault)
            .map(healed -> (inStep.get() - healed.atNanos()) / 1e9);
    return new Copies(promotions, Redundancy.IN_STEP, inStep.get(), catchUpS.orElse(null));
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

  private static @Nullable Redundancy whyNot(boolean followed, Events events) {
    if (events.last(Formed.class).isEmpty()) {
      return null;
    }
    if (followed) {
      return Redundancy.NEXT_FAULT_FIRST;
    }
    boolean waitedOut =
        events.first(Warned.class, event -> event.code().equals("not-in-step")).isPresent();
    return waitedOut ? Redundancy.NOT_IN_STEP : Redundancy.NOT_MEASURED;
  }
}
