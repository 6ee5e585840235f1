package dev.storebench.results.compare;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Capacity.Finding;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Loss;
import dev.storebench.results.model.Spread;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.WorstRecovery;
import dev.storebench.results.raw.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the repeats of each store, model, workload and rate. */
public final class Groups {
  private Groups() {}

  private record Key(String workload, Rate asked, Pair pair) {}

  /** In order of workload, rate, store and model. */
  public static List<Group> of(List<TrialResult> trials, List<Capacity> capacities) {
    Map<Key, List<TrialResult>> byKey =
        new TreeMap<>(
            Comparator.comparing(Key::workload)
                .thenComparing(Key::asked, Rate.ORDER)
                .thenComparing(Key::pair));
    for (TrialResult trial : trials) {
      byKey
          .computeIfAbsent(
              new Key(trial.workload(), trial.asked(), trial.pair()), key -> new ArrayList<>())
          .add(trial);
    }
    List<Group> groups = new ArrayList<>();
    byKey.forEach((key, own) -> groups.add(group(key, own, capacities)));
    return List.copyOf(groups);
  }

  /** The capacity that a share is taken of: the median of one store's finished searches. */
  public static Spread capacity(List<Capacity> searches) {
    return Spreads.estimated(
        each(
            searches.stream().filter(one -> one.finding() != Finding.UNFINISHED).toList(),
            Capacity::rate),
        Figure.CAPACITY);
  }

  private static Group group(Key key, List<TrialResult> all, List<Capacity> capacities) {
    List<TrialResult> sound =
        all.stream()
            .filter(TrialResult::sound)
            .sorted(Comparator.comparingInt(TrialResult::trial))
            .toList();
    List<Capacity> searches =
        capacities.stream()
            .filter(one -> key.asked().needsCapacity() && one.pair().equals(key.pair()))
            .filter(one -> one.workload().equals(key.workload()))
            .toList();
    boolean struck = all.stream().anyMatch(trial -> !FaultResult.applied(trial.faults()).isEmpty());
    return new Group(
        key.pair().store(),
        key.pair().model(),
        key.workload(),
        key.asked(),
        sound.size(),
        all.size() - sound.size(),
        Spreads.estimated(each(sound, trial -> trial.judged().latencyMs().p50()), Figure.P50),
        Spreads.estimated(each(sound, trial -> trial.judged().latencyMs().p99()), Figure.P99),
        Spreads.estimated(each(sound, trial -> trial.judged().throughput()), Figure.THROUGHPUT),
        all.get(0).sloMet() == null
            ? null
            : (Integer) (int) sound.stream().filter(t -> Boolean.TRUE.equals(t.sloMet())).count(),
        key.asked().needsCapacity() ? capacity(searches) : null,
        searches.stream().anyMatch(one -> one.finding() == Finding.AT_LEAST),
        searches.stream().map(Capacity::sloMs).findFirst().orElse(null),
        struck ? Spreads.ranked(each(sound, Groups::outageS), false) : null,
        struck ? Spreads.ranked(each(sound, Groups::recoveryS), false) : null,
        struck || all.stream().anyMatch(trial -> !trial.audits().isEmpty())
            ? Spreads.ranked(each(witnesses(sound, all), Groups::lost), false)
            : null,
        (int) sound.stream().filter(Groups::tookLongerToRejoin).count());
  }

  /** A write that is gone is gone, however late the harness was. */
  private static List<TrialResult> witnesses(List<TrialResult> sound, List<TrialResult> all) {
    Stream<TrialResult> lossy =
        all.stream()
            .filter(trial -> !trial.sound() && Objects.requireNonNullElse(lost(trial), 0.0) > 0);
    return Stream.concat(sound.stream(), lossy).toList();
  }

  private static @Nullable Double outageS(TrialResult trial) {
    List<FaultResult> faults = FaultResult.applied(trial.faults());
    return Spreads.ranked(each(faults, FaultResult::outageS), false).worst();
  }

  private static @Nullable Double recoveryS(TrialResult trial) {
    return WorstRecovery.of(trial.faults()).map(WorstRecovery::seconds).orElse(null);
  }

  private static boolean tookLongerToRejoin(TrialResult trial) {
    return WorstRecovery.of(trial.faults()).filter(WorstRecovery::toRejoin).isPresent();
  }

  /** A part that could not be verified does not hide what another found. */
  private static @Nullable Double lost(TrialResult trial) {
    Loss loss = trial.loss();
    return loss.found() == 0 && loss.doubt() != null ? null : (Double) (double) loss.found();
  }

  private static <T> List<@Nullable Double> each(
      List<T> subjects, Function<T, @Nullable Double> figure) {
    List<@Nullable Double> values = new ArrayList<>();
    subjects.forEach(subject -> values.add(figure.apply(subject)));
    return Collections.unmodifiableList(values);
  }
}
