package dev.storebench.results.compare;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Capacity.Finding;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Spread;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Status;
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

/** Gathers the repeats of each store, workload and rate. */
public final class Groups {
  private Groups() {}

  private record Key(String workload, Rate asked, String store) {}

  /** In order of workload, rate and store. */
  public static List<Group> of(List<TrialResult> trials, List<Capacity> capacities) {
    Map<Key, List<TrialResult>> byKey =
        new TreeMap<>(
            Comparator.comparing(Key::workload)
                .thenComparing(Key::asked, Rate.ORDER)
                .thenComparing(Key::store));
    for (TrialResult trial : trials) {
      byKey
          .computeIfAbsent(
              new Key(trial.workload(), trial.asked(), trial.store()), key -> new ArrayList<>())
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
            .filter(Groups::isSound)
            .sorted(Comparator.comparingInt(TrialResult::trial))
            .toList();
    List<Capacity> searches =
        capacities.stream()
            .filter(one -> key.asked().needsCapacity() && one.store().equals(key.store()))
            .filter(one -> one.workload().equals(key.workload()))
            .toList();
    boolean struck = all.stream().anyMatch(trial -> !applied(trial).isEmpty());
    return new Group(
        key.store(),
        all.get(0).model(),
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
        struck ? Spreads.ranked(each(sound, t -> worst(t, FaultResult::outageS)), false) : null,
        struck ? Spreads.ranked(each(sound, t -> worst(t, Groups::recoveryS)), false) : null,
        struck ? Spreads.ranked(each(witnesses(sound, all), Groups::lost), false) : null);
  }

  /** A write that is gone is gone, however late the harness was. */
  private static List<TrialResult> witnesses(List<TrialResult> sound, List<TrialResult> all) {
    Stream<TrialResult> lossy =
        all.stream()
            .filter(trial -> !isSound(trial) && Objects.requireNonNullElse(lost(trial), 0.0) > 0);
    return Stream.concat(sound.stream(), lossy).toList();
  }

  private static boolean isSound(TrialResult trial) {
    return trial.status() == Status.COMPLETE && trial.valid();
  }

  private static List<FaultResult> applied(TrialResult trial) {
    return trial.faults().stream()
        .filter(fault -> fault.recovery() != FaultResult.Recovery.NOT_APPLICABLE)
        .toList();
  }

  private static @Nullable Double worst(
      TrialResult trial, Function<FaultResult, @Nullable Double> figure) {
    return Spreads.ranked(each(applied(trial), figure), false).worst();
  }

  private static @Nullable Double recoveryS(FaultResult fault) {
    Double recoveryS = fault.recoveryS();
    return recoveryS == null
        ? null
        : (Double) Math.max(recoveryS, Objects.requireNonNullElse(fault.rejoinS(), 0.0));
  }

  private static @Nullable Double lost(TrialResult trial) {
    List<@Nullable Long> parts = new ArrayList<>();
    TrialResult.Probe probe = trial.probe();
    parts.add(probe == null || probe.acknowledged() == 0 ? null : probe.lost());
    if (trial.loaded() != null) {
      parts.add(trial.loaded().lost());
    }
    if (trial.counters() != null) {
      parts.add(trial.counters().lost());
      parts.add(trial.counters().excess());
    }
    double sum = 0;
    for (Long part : parts) {
      if (part == null) {
        return null;
      }
      sum += part;
    }
    return sum;
  }

  private static <T> List<@Nullable Double> each(
      List<T> subjects, Function<T, @Nullable Double> figure) {
    List<@Nullable Double> values = new ArrayList<>();
    subjects.forEach(subject -> values.add(figure.apply(subject)));
    return Collections.unmodifiableList(values);
  }
}
