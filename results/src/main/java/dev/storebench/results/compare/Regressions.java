package dev.storebench.results.compare;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.Reference;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.TrialEvent.Described;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds a run against its baseline. */
public final class Regressions {
  private final Reference before;
  private final double tolerance;

  public Regressions(Baseline baseline) {
    before = baseline.run();
    tolerance = baseline.maxRegression();
  }

  /** What a run does, or will do, under one name. */
  public record Subject(Pair pair, String workload, Rate asked) {
    public static Subject of(Group group) {
      return new Subject(group.pair(), group.workload(), group.asked());
    }

    /** Such as "redis (ycsb-a at 2,000/s)". */
    public String label() {
      return pair.label() + " (" + workload + " at " + asked.label() + ")";
    }
  }

  /**
   * The baseline's group for each subject that has one. If both have one store, any name will do,
   * and if both have one pair, any model.
   */
  public Map<Subject, Group> partners(List<Subject> subjects) {
    List<Pair> now = subjects.stream().map(Subject::pair).distinct().toList();
    List<Pair> then = before.groups().stream().map(Group::pair).distinct().toList();
    boolean onePair = now.size() == 1 && then.size() == 1;
    boolean oneStore =
        now.stream().map(Pair::store).distinct().count() == 1
            && then.stream().map(Pair::store).distinct().count() == 1;
    Map<Subject, Group> partners = new LinkedHashMap<>();
    for (Subject subject : subjects) {
      before.groups().stream()
          .filter(group -> oneStore || group.store().equals(subject.pair().store()))
          .filter(group -> onePair || Objects.equals(group.model(), subject.pair().model()))
          .filter(group -> group.workload().equals(subject.workload()))
          .filter(group -> group.asked().equals(subject.asked()))
          .forEach(group -> partners.put(subject, group));
    }
    return partners;
  }

  /** Why the baseline could not make a run of these subjects fail; empty if it could. */
  public Optional<String> whyUnfit(List<Subject> subjects) {
    Map<Subject, Group> partners = partners(subjects);
    if (partners.isEmpty()) {
      return Optional.of(
          "no store, workload and rate is in both runs. The baseline has %s; the other has %s."
              .formatted(some(before.groups().stream().map(Subject::of).toList()), some(subjects)));
    }
    Set<Rate.Kind> kinds =
        partners.keySet().stream().map(one -> one.asked().kind()).collect(Collectors.toSet());
    if (kinds.contains(Rate.Kind.SHARE) && !kinds.contains(Rate.Kind.FIND)) {
      return Optional.of(
          "at a share of capacity a store that has slowed gets a lower rate, and would pass."
              + " Add find to the rates of both runs, or use a fixed rate.");
    }
    return whyTooFew(partners.values());
  }

  /** Names a group that has too few trials for a verdict. */
  public static Optional<String> whyTooFew(Collection<Group> groups) {
    return groups.stream()
        .filter(group -> group.trials() < Group.FEWEST_TRIALS)
        .findFirst()
        .map(
            group ->
                "%s has %s sound trial%s, and under three no regression can be told from noise."
                        .formatted(
                            Subject.of(group).label(),
                            group.trials(),
                            group.trials() == 1 ? "" : "s")
                    + " Run it again with --trials 5.");
  }

  /** Checks each group that the baseline has too, and names the others among the differences. */
  public Gate of(Reference after) {
    List<Subject> subjects = after.groups().stream().map(Subject::of).toList();
    Map<Subject, Group> partners = partners(subjects);
    List<String> differences =
        new ArrayList<>(Differences.between(List.of(namedAs(partners), after)));
    List<Gate.Check> checks = new ArrayList<>();
    for (Group group : after.groups()) {
      Group partner = partners.get(Subject.of(group));
      if (partner == null) {
        differences.add(only(group, after));
        continue;
      }
      if (!partner.store().equals(group.store())) {
        differences.add("The store " + group.store() + " is held against " + partner.store() + ".");
      }
      if (!Objects.equals(partner.model(), group.model())) {
        differences.add(group.pair().label() + " is held against " + partner.pair().label() + ".");
      }
      checks.addAll(new Checks(group, partner, partners.size(), tolerance).all());
    }
    before.groups().stream()
        .filter(group -> !partners.containsValue(group))
        .forEach(group -> differences.add(only(group, before)));
    return new Gate(
        before.origin().label(), tolerance, differences.stream().distinct().toList(), checks);
  }

  /**
   * The baseline, with a lone store under its partner's name, so that their settings are compared.
   */
  private Reference namedAs(Map<Subject, Group> partners) {
    Origin origin = before.origin();
    Map<String, Object> suite = new LinkedHashMap<>(origin.suite());
    Map<String, Described> profiles = new HashMap<>(before.profiles());
    partners.forEach(
        (subject, group) -> {
          if (!subject.pair().store().equals(group.store())) {
            Optional.ofNullable(before.profiles().get(group.store()))
                .ifPresent(said -> profiles.put(subject.pair().store(), said));
            if (origin.suite().get("stores") instanceof List<?> all
                && all.size() == 1
                && all.get(0) instanceof Map<?, ?> store) {
              Map<Object, Object> renamed = new LinkedHashMap<>(store);
              renamed.put("name", subject.pair().store());
              suite.put("stores", List.of(renamed));
            }
          }
        });
    return new Reference(
        new Origin(origin.label(), origin.started(), origin.version(), suite, origin.environment()),
        profiles,
        before.groups());
  }

  private static String only(Group group, Reference run) {
    return "Only %s has %s, so it is not checked."
        .formatted(run.origin().label(), Subject.of(group).label());
  }

  private static String some(List<Subject> subjects) {
    return subjects.stream().limit(4).map(Subject::label).collect(Collectors.joining(", "))
        + (subjects.size() > 4 ? " and more" : "");
  }
}
