package dev.storebench.results.report;

import dev.storebench.config.Criteria;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.model.TrialResult.Cluster;
import dev.storebench.results.model.TrialResult.SyncCost;
import dev.storebench.results.raw.TrialEvent.Described;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What stands behind the figures: each store's promise and settings, the machine, the suite. */
final class Setup {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final String UNKNOWN = "unknown";

  record Fact(String name, String value) {}

  record Promise(Label label, String sentence, List<Fact> facts, List<Fact> settings) {}

  private Setup() {}

  /** One for each store, or more if its trials were not set alike. */
  static List<Promise> promises(Trials trials) {
    List<Promise> promises = new ArrayList<>();
    for (TrialResult trial : trials.all()) {
      Described profile = trial.profile();
      if (profile != null) {
        promises.add(promise(trial, profile, trials));
      }
    }
    return promises.stream().distinct().toList();
  }

  /** The runs that were joined, or the one run. */
  static List<Origin> origins(RunResult run) {
    return run.joined().isEmpty()
        ? List.of(
            new Origin(run.name(), run.started(), run.version(), run.suite(), run.environment()))
        : run.joined();
  }

  static List<Fact> machine(Origin origin) {
    Environment machine = origin.environment();
    return List.of(
        new Fact("System", machine.os() + ", " + machine.arch()),
        new Fact("Cores", Numbers.count(machine.cores())),
        new Fact("Memory", Numbers.bytes((double) machine.memoryBytes())),
        new Fact("Java", machine.java()),
        new Fact("storebench", origin.version()),
        new Fact("Started", TIME.format(origin.started())),
        new Fact("Seed", Objects.toString(origin.suite().get("seed"), UNKNOWN)));
  }

  /** What the page calls the suite of the origin at this place. */
  static String suiteFile(RunResult run, int origin) {
    return run.joined().isEmpty() ? "suite.yaml" : "suite-" + (origin + 1) + ".yaml";
  }

  /** The commands that repeat the run. They hold none of the user's text, so need no quoting. */
  static String commands(RunResult run) {
    if (run.joined().isEmpty()) {
      return "storebench run " + suiteFile(run, 0);
    }
    StringBuilder runs = new StringBuilder();
    StringBuilder join = new StringBuilder("storebench report");
    for (int i = 0; i < run.joined().size(); i++) {
      runs.append("storebench run " + suiteFile(run, i) + " --out run-" + (i + 1) + "\n");
      join.append(" run-" + (i + 1));
    }
    return runs.append(join).toString();
  }

  /** The suite as YAML, with the criteria that this report judged by. */
  static String suite(Origin origin, Criteria criteria) {
    Map<String, Object> suite = new LinkedHashMap<>(origin.suite());
    Criteria.KEYS.forEach(suite::remove);
    suite.putAll(criteria.toTree());
    try {
      return RunFolder.yaml(suite);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Promise promise(TrialResult trial, Described profile, Trials trials) {
    List<Fact> facts =
        new ArrayList<>(
            List.of(
                new Fact("Durability", Objects.requireNonNullElse(profile.durability(), UNKNOWN)),
                new Fact(
                    "Nodes that hold an acknowledged write",
                    Objects.toString(profile.copies(), UNKNOWN)),
                new Fact("Server", profile.server()),
                new Fact("Driver", profile.driver()),
                new Fact("Ran", hosting(trial.hosting())),
                new Fact("Connections", Numbers.count(trial.connections())),
                new Fact("Time-out", Numbers.exact(trial.timeoutS()) + " s")));
    String readFrom = profile.readFrom();
    if (readFrom != null) {
      facts.add(2, new Fact("Reads from", readFrom));
    }
    Cluster cluster = trial.cluster();
    if (cluster != null) {
      facts.add(0, new Fact("Topology", Failover.shape(cluster)));
      facts.add(new Fact("Failure timers", Failover.timers(cluster)));
    }
    syncCost(trial.store(), trials).ifPresent(facts::add);
    List<Fact> settings =
        profile.settings().stream().map(each -> new Fact(each.name(), Words.value(each))).toList();
    return new Promise(
        trials.labelOfStore(trial.store()), Words.sentence(profile.promise()), facts, settings);
  }

  /** From the middle one of the store's trials. */
  private static Optional<Fact> syncCost(String store, Trials trials) {
    List<SyncCost> costs =
        trials.all().stream()
            .filter(trial -> trial.store().equals(store))
            .flatMap(trial -> Stream.ofNullable(trial.syncCost()))
            .sorted(Comparator.comparingDouble(SyncCost::p50Ms))
            .toList();
    return costs.stream()
        .skip(costs.size() / 2)
        .findFirst()
        .map(
            cost ->
                new Fact(
                    "A sync on its data folder",
                    "%s at the median, %s at most (%s)"
                        .formatted(
                            Numbers.millis(cost.p50Ms()),
                            Numbers.millis(cost.maxMs()),
                            cost.fileSystem())));
  }

  private static String hosting(Hosting hosting) {
    return switch (hosting) {
      case STATELESS -> "inside the load generator, keeping nothing";
      case IN_PROCESS -> "embedded in the load generator's JVM";
      case CHILD_JVM -> "in a child JVM behind a Unix socket";
      case STARTED -> "on this machine, started by storebench";
      case CONTAINER -> "in containers, reached through mapped ports";
      case URL -> "on your own servers";
    };
  }
}
