package dev.storebench.results.compare;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Capacity.Finding;
import dev.storebench.results.model.Capacity.Outcome;
import dev.storebench.results.model.Capacity.Step;
import dev.storebench.results.model.Digits;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The search for the highest rate at which a store holds the SLO. What comes next follows from the
 * steps so far alone, so a resumed run and a later report retrace it exactly.
 */
public final class CapacitySearch {
  /** The search ends when a rate that held and one that did not are within this ratio. */
  static final double BRACKET = 1.05;

  private static final double LOWEST = 10;
  private static final double START = 0.8;
  private static final double FIRST_STRIDE = 1.2;

  /** Below the bracket even after rounding, so that one step down can end the search. */
  private static final double FIRST_RETREAT = 1.04;

  private static final double LONGEST_STRIDE = 5;

  private final double sloMs;
  private final List<TrialResult> trials = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  /** The last step at each rate. */
  private final NavigableMap<Double, Step> byRate = new TreeMap<>();

  /** The misses since a full-length run overturned a short one. From then on, all are full. */
  private int retreats;

  private boolean repeat;

  /**
   * A trial to run.
   *
   * @param rate null for a closed loop
   * @param full whether it must have the whole duration
   */
  public record Next(@Nullable Double rate, boolean full) {}

  public CapacitySearch(Duration sloP99) {
    sloMs = sloP99.toNanos() / 1e6;
  }

  /** Takes in the trial that {@link #next} asked for. */
  public void add(TrialResult trial, boolean full) {
    Figures figures = trial.whole();
    Step step =
        new Step(
            trial.rate(),
            full,
            outcome(trial),
            figures.latencyMs().p99(),
            figures.throughput(),
            trial.folder());
    trials.add(trial);
    steps.add(step);
    Step earlier = step.rate() == null ? null : byRate.put(step.rate(), step);
    // One hiccup spoils a short step's p99, and the search would never look above it again.
    repeat =
        step.rate() != null
            && !full
            && earlier == null
            && (step.outcome() == Outcome.MISSED || step.outcome() == Outcome.HARNESS_LATE);
    if (!held(step) && (retreats > 0 || (earlier != null && held(earlier)))) {
      retreats++;
    }
  }

  /** Empty once the search is over. */
  public Optional<Next> next() {
    if (steps.isEmpty()) {
      return Optional.of(new Next(null, false));
    }
    Step last = steps.get(steps.size() - 1);
    if (last.outcome() == Outcome.BROKEN) {
      return Optional.empty();
    }
    if (byRate.isEmpty()) {
      return at(START * last.throughput());
    }
    if (repeat) {
      return Optional.of(new Next(last.rate(), false));
    }
    Double missed = lowestMissed();
    Double held = highestHeld();
    if (held == null) {
      double from = Objects.requireNonNull(missed);
      return from <= LOWEST ? Optional.empty() : at(from / stride());
    }
    if (missed == null && held < Rate.HIGHEST) {
      return at(held * stride());
    }
    if (missed != null && missed > held * BRACKET) {
      return at(Math.sqrt(held * missed));
    }
    return step(held).full() ? Optional.empty() : Optional.of(new Next(held, true));
  }

  /** A few words on the last step. */
  public String lastStep() {
    Step step = steps.get(steps.size() - 1);
    Double p99Ms = step.p99Ms();
    String served = "served " + words(round(step.throughput()));
    String p99 =
        p99Ms == null ? "p99 not met" : "p99 " + Digits.three(p99Ms).toPlainString() + " ms";
    return step.rate() == null && step.outcome() != Outcome.BROKEN
        ? served
        : Names.of(step.outcome()).replace('-', ' ') + ": " + served + ", " + p99;
  }

  /** The trial that shows the finding: the confirming one, or else the last. */
  public Optional<TrialResult> decisive() {
    if (next().isPresent()) {
      return Optional.empty();
    }
    Double rate = result().rate();
    return Optional.of(trials.get(rate == null ? steps.size() - 1 : steps.indexOf(step(rate))));
  }

  /** What the steps so far show. There must be one. */
  public Capacity result() {
    TrialResult last = trials.get(trials.size() - 1);
    if (next().isPresent()) {
      return result(Finding.UNFINISHED, null, "The search for its capacity was cut short.");
    }
    if (outcome(last) == Outcome.BROKEN) {
      return result(
          Finding.UNFINISHED,
          null,
          "The search for its capacity stopped. "
              + Objects.requireNonNullElse(last.cause(), "No request was ok."));
    }
    Double held = highestHeld();
    Double missed = lowestMissed();
    if (missed != null && step(missed).outcome() != Outcome.HARNESS_LATE) {
      String miss = words(missed);
      return held == null
          ? result(Finding.NONE, null, "It missed the SLO even at " + miss + ".")
          : result(
              Finding.FOUND,
              held,
              "Its capacity is %s; at %s it %s."
                  .formatted(
                      words(held),
                      miss,
                      step(missed).outcome() == Outcome.MISSED ? "missed the SLO" : "fell behind"));
    }
    return held == null
        ? result(
            Finding.UNFINISHED, null, "storebench itself was too late for this SLO at any rate.")
        : result(
            Finding.AT_LEAST,
            held,
            "Its capacity is at least %s; above that, storebench itself was late."
                .formatted(words(held)));
  }

  private Capacity result(Finding finding, @Nullable Double rate, String message) {
    TrialResult any = trials.get(0);
    return new Capacity(
        any.store(),
        any.model(),
        any.workload(),
        any.trial(),
        sloMs,
        finding,
        rate,
        lowestMissed(),
        message,
        List.copyOf(steps));
  }

  private Outcome outcome(TrialResult trial) {
    if (trial.status() != Status.COMPLETE
        || (trial.rate() == null && trial.whole().requests().ok() == 0)) {
      return Outcome.BROKEN;
    }
    if (warned(trial, "rate-not-sustained")) {
      return Outcome.OVERLOADED;
    }
    Double p99 = trial.whole().latencyMs().p99();
    if (trial.valid() && p99 != null && p99 <= sloMs) {
      return Outcome.HELD;
    }
    return warned(trial, "generator-late") ? Outcome.HARNESS_LATE : Outcome.MISSED;
  }

  private @Nullable Double lowestMissed() {
    return byRate.keySet().stream()
        .filter(rate -> !held(step(rate)) && step(rate).outcome() != Outcome.BROKEN)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Double highestHeld() {
    Double missed = lowestMissed();
    return (missed == null ? byRate : byRate.headMap(missed, false))
        .descendingKeySet().stream()
            .filter(rate -> retreats == 0 || step(rate).full())
            .findFirst()
            .orElse(null);
  }

  /** Squared with each step that has not yet passed the capacity. */
  private double stride() {
    double stride =
        retreats > 0
            ? Math.pow(FIRST_RETREAT, Math.pow(2, retreats - 1))
            : Math.pow(FIRST_STRIDE, Math.pow(2, byRate.size() - 1));
    return Math.min(stride, LONGEST_STRIDE);
  }

  private Optional<Next> at(double rate) {
    double allowed = Math.min(Math.max(rate, LOWEST), Rate.HIGHEST);
    return Optional.of(new Next(round(allowed), retreats > 0));
  }

  private static double round(double value) {
    return Digits.three(value).doubleValue();
  }

  private Step step(double rate) {
    return Objects.requireNonNull(byRate.get(rate));
  }

  private static boolean held(Step step) {
    return step.outcome() == Outcome.HELD;
  }

  private static boolean warned(TrialResult trial, String code) {
    return trial.warnings().stream().anyMatch(warning -> warning.code().equals(code));
  }

  private static String words(double rate) {
    return Rate.fixed(rate).label();
  }
}
