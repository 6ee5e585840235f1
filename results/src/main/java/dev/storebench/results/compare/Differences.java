package dev.storebench.results.compare;

import dev.storebench.results.folder.Environment;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.Reference;
import dev.storebench.results.raw.TrialEvent.Described;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says what, besides their figures, tells runs apart: workload, settings or machine. */
public final class Differences {
  private static final Set<String> NOT_SETTINGS =
      Set.of("name", "trials", "baseline", "max-regression", "stores", "workload");
  private static final int LONGEST_VALUE = 160;

  /** A machine reports a little more or less memory after each start. */
  private static final double SAME_MEMORY = 1.02;

  private static final Scope SUITE = new Scope("The suite", null);

  /** What a set of facts is about, and the store if it is one. */
  private record Scope(String words, @Nullable String store) {}

  private record Found(Scope scope, String key, String sentence) {}

  private Differences() {}

  /** One sentence a difference. A store or a workload is compared among the runs that have it. */
  public static List<String> between(List<Reference> runs) {
    return all(runs).stream().map(Found::sentence).toList();
  }

  /** Whether these runs treated a store alike, on one machine, apart from rate and model. */
  public static boolean alike(List<Reference> runs, String store) {
    return all(runs).stream()
        .filter(found -> found.scope().store() == null || store.equals(found.scope().store()))
        .allMatch(
            found -> found.scope().equals(SUITE) && Set.of("rate", "model").contains(found.key()));
  }

  private static List<Found> all(List<Reference> runs) {
    Map<Scope, Map<String, Map<String, String>>> byScope = new LinkedHashMap<>();
    boolean sameMemory = sameMemory(runs);
    for (Reference run : runs) {
      facts(run, sameMemory)
          .forEach(
              (scope, facts) ->
                  byScope
                      .computeIfAbsent(scope, unused -> new LinkedHashMap<>())
                      .put(run.origin().label(), facts));
    }
    List<Found> found = new ArrayList<>();
    byScope.forEach(
        (scope, byRun) ->
            byRun.values().stream()
                .flatMap(facts -> facts.keySet().stream())
                .distinct()
                .forEach(key -> find(scope, key, byRun).ifPresent(found::add)));
    return found;
  }

  /** A suite's entries under {@code stores} or {@code workload}, flattened, by their names. */
  private static Map<String, Map<String, String>> named(Origin origin, String key) {
    Object written = origin.suite().getOrDefault(key, List.of());
    Map<String, Map<String, String>> entries = new LinkedHashMap<>();
    for (Object entry : written instanceof List<?> list ? list : List.of(written)) {
      Map<String, String> facts = new LinkedHashMap<>();
      flatten("", entry, facts);
      entries.put(Objects.requireNonNullElse(facts.remove("name"), String.valueOf(entry)), facts);
    }
    return entries;
  }

  private static Optional<Found> find(
      Scope scope, String key, Map<String, Map<String, String>> byRun) {
    if (byRun.values().stream().map(facts -> facts.get(key)).distinct().count() < 2) {
      return Optional.empty();
    }
    String sentence =
        byRun.entrySet().stream()
            .map(run -> cut(run.getValue().getOrDefault(key, "not set")) + " in " + run.getKey())
            .collect(Collectors.joining(", ", scope.words() + " differs in " + key + ": ", "."));
    return Optional.of(new Found(scope, key, sentence));
  }

  private static Map<Scope, Map<String, String>> facts(Reference run, boolean sameMemory) {
    Origin origin = run.origin();
    Map<Scope, Map<String, String>> scopes = new LinkedHashMap<>();
    Map<String, Map<String, String>> workloads = named(origin, "workload");
    workloads.forEach((name, facts) -> scopes.put(new Scope("The workload " + name, null), facts));
    Map<String, String> suite = new LinkedHashMap<>();
    suite.put("workload", String.join(" and ", new TreeSet<>(workloads.keySet())));
    origin
        .suite()
        .forEach(
            (key, value) -> {
              if (!NOT_SETTINGS.contains(key)) {
                flatten(key, value, suite);
              }
            });
    scopes.put(SUITE, suite);
    named(origin, "stores")
        .forEach((name, facts) -> scopes.put(new Scope("The store " + name, name), facts));
    run.profiles()
        .forEach(
            (name, said) -> scopes.put(new Scope("What " + name + " reports", name), facts(said)));
    scopes.put(new Scope("The machine", null), facts(origin, sameMemory));
    return scopes;
  }

  private static Map<String, String> facts(Described said) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("version", said.server());
    facts.put("driver", said.driver());
    facts.put("durability", Objects.requireNonNullElse(said.durability(), "unknown"));
    said.settings()
        .forEach(one -> facts.put(one.name(), Objects.requireNonNullElse(one.value(), "unknown")));
    return facts;
  }

  private static Map<String, String> facts(Origin origin, boolean sameMemory) {
    Environment machine = origin.environment();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("system", machine.os() + " on " + machine.arch());
    facts.put("cores", Integer.toString(machine.cores()));
    if (!sameMemory) {
      facts.put("memory", String.format(Locale.ROOT, "%,d MiB", machine.memoryBytes() >> 20));
    }
    facts.put("Java", machine.java());
    facts.put("storebench's version", origin.version());
    return facts;
  }

  private static boolean sameMemory(List<Reference> runs) {
    LongSummaryStatistics bytes =
        runs.stream()
            .mapToLong(run -> run.origin().environment().memoryBytes())
            .summaryStatistics();
    return bytes.getMax() <= bytes.getMin() * SAME_MEMORY;
  }

  private static void flatten(String path, @Nullable Object value, Map<String, String> facts) {
    if (value instanceof Map<?, ?> block) {
      block.forEach(
          (key, inner) -> flatten((path.isEmpty() ? "" : path + ".") + key, inner, facts));
    } else if (value instanceof List<?> list && list.stream().anyMatch(Map.class::isInstance)) {
      for (int i = 0; i < list.size(); i++) {
        flatten(path + "." + (i + 1), list.get(i), facts);
      }
    } else if (!List.of().equals(value)) {
      facts.put(path, String.valueOf(value));
    }
  }

  private static String cut(String value) {
    return value.codePointCount(0, value.length()) <= LONGEST_VALUE
        ? value
        : value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE)) + "...";
  }
}
