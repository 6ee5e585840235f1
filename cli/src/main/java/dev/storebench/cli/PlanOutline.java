package dev.storebench.cli;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.config.Criteria;
import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.config.Units;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.PlannedFault;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.servers.Servers;
import dev.storebench.servers.Source;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.statements.StatementWorkload;
import dev.storebench.workloads.trace.Trace;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A plan for people to read before they commit its time. */
record PlanOutline(Plan plan) {
  /** Such as "quickstart: 2 trials, about 58 s." */
  String headline() {
    return "%s: %s, about %s."
        .formatted(
            plan.name(),
            Wording.count(plan.countedTrials(), "trial")
                + (plan.trials().stream().anyMatch(trial -> trial.step() != null)
                    ? ", with capacity searches"
                    : ""),
            Wording.roughly(plan.estimate()));
  }

  void print(Servers servers, PrintWriter out) throws InterruptedException {
    out.println(headline());
    out.println();
    workloads().print("Workloads", out);
    load().print("Load", out);
    stores(servers).print("Stores", out);
    criteria().print("Judged by", out);
  }

  private Columns workloads() {
    Columns rows = new Columns();
    // A workload of statements comes once for each store and model.
    Map<String, List<Workload>> byName =
        plan.trials().stream()
            .map(TrialPlan::workload)
            .collect(
                Collectors.groupingBy(Workload::name, LinkedHashMap::new, Collectors.toList()));
    byName.forEach(
        (name, all) ->
            rows.add(
                name,
                all.get(0) instanceof StatementWorkload workload
                    ? workload.summary(
                        all.stream()
                            .flatMap(one -> one.model().stream())
                            .distinct()
                            .sorted()
                            .toList())
                    : all.get(0).summary()));
    return rows;
  }

  private Columns load() {
    TrialPlan last = plan.trials().get(plan.trials().size() - 1);
    Columns rows = new Columns();
    if (!plan.trials().stream().allMatch(t -> t.workload().layout().statements().existing())) {
      rows.add("records", last.records() + (last.keep() ? ", kept in stores given by URL" : ""));
    }
    rows.add(
        "rate",
        plan.trials().stream()
            .filter(TrialPlan::counts)
            .map(t -> t.asked().label())
            .distinct()
            .collect(joining(", ")));
    if (last.shape() != null) {
      rows.add("shape", last.shape().words());
    }
    if (plan.trials().stream().anyMatch(trial -> !trial.asked().equals(Rate.MAX))) {
      rows.add("arrivals", Names.of(last.arrivals()));
      rows.add("pacing", Names.of(last.dispatch().pacing()));
      rows.add("max-in-flight", Integer.toString(last.maxInFlight()));
    }
    rows.add("connections", Integer.toString(last.connections()));
    if (last.dispatch().pipeline() > 1) {
      rows.add("pipeline", Integer.toString(last.dispatch().pipeline()));
    }
    rows.add("warmup", Units.format(last.warmup()));
    boolean endsWithTrace = last.workload() instanceof Trace && last.rate() == null;
    rows.add("duration", Units.format(last.duration()) + (endsWithTrace ? " at most" : ""));
    rows.add("timeout", Units.format(last.timeout()));
    rows.add("trials", Integer.toString(last.trial()));
    rows.add("seed", Long.toString(last.seed()));
    return rows;
  }

  private Columns stores(Servers servers) throws InterruptedException {
    Map<String, TrialPlan> byStore = new TreeMap<>();
    plan.trials().stream()
        .filter(TrialPlan::counts)
        .forEach(trial -> byStore.putIfAbsent(trial.store().name(), trial));
    Columns rows = new Columns();
    for (TrialPlan trial : byStore.values()) {
      String name = trial.store().name();
      rows.add(name, trial.store().type() + ", " + hosting(trial));
      cluster(trial.store().replication()).ifPresent(line -> rows.add("", line));
      Optional.ofNullable(trial.store().zones())
          .ifPresent(
              zones ->
                  rows.add(
                      "",
                      "in the zones %s, %s apart, with the clients in %s"
                          .formatted(
                              String.join(", ", zones.names()),
                              Units.format(zones.roundTrip()),
                              zones.client())));
      software(trial, servers).forEach(source -> rows.add("", Wording.source(source)));
      Optional.ofNullable(trial.container())
          .ifPresent(
              each ->
                  rows.add("", "uses " + each.image().name() + "; a node gets " + each.summary()));
      trial.faults().forEach(fault -> rows.add("", fault(fault)));
      plan.trials().stream()
          .filter(other -> other.store().name().equals(name))
          .flatMap(other -> other.emulated().stream())
          .distinct()
          .forEach(made -> rows.add("", made.operation() + " is emulated: " + made.how()));
    }
    plan.notApplicable()
        .forEach(n -> rows.add(n.store(), n.workload() + " is not applicable: " + n.reason()));
    return rows;
  }

  private String hosting(TrialPlan trial) {
    StoreSettings store = trial.store();
    String durability = ", durability " + Names.of(store.durability());
    return switch (trial.hosting()) {
      case STATELESS -> "which keeps nothing";
      case IN_PROCESS -> "in the trial's JVM" + durability;
      case CHILD_JVM -> "in a child JVM behind a Unix socket" + durability;
      case STARTED -> "started on this machine and removed afterwards" + durability;
      case CONTAINER -> "started in containers and removed afterwards" + durability;
      case URL -> "your own, at " + plan.secrets().mask(String.valueOf(store.url()));
    };
  }

  private static Optional<String> cluster(Replication asked) {
    if (asked.topology() == null) {
      return Optional.empty();
    }
    Duration timeout = asked.failureTimeout();
    return Optional.of(
        "%s of %d nodes with %d copies, acknowledge %s, read-from %s, failure-timeout %s"
            .formatted(
                asked.topology(),
                asked.nodes(),
                asked.copies(),
                Names.of(asked.acknowledge()),
                Names.of(asked.readFrom()),
                timeout == null ? "the vendor's" : Units.format(timeout)));
  }

  private static List<Source> software(TrialPlan trial, Servers servers)
      throws InterruptedException {
    return trial.hosting() == Hosting.STARTED
        ? servers.find(
            trial.adapter().recipe().orElseThrow().software(trial.store()), trial.store())
        : List.of();
  }

  private String fault(PlannedFault planned) {
    return plan.secrets().mask(planned.fault().summary())
        + (planned.applies() ? "" : " is not applicable: " + planned.notApplicable());
  }

  private Columns criteria() {
    Map<String, Object> tree = plan.criteria().toTree();
    Columns rows = new Columns();
    for (String key : Criteria.KEYS) {
      if (tree.get(key) instanceof Map<?, ?> block) {
        rows.add(
            key,
            block.entrySet().stream()
                .map(entry -> entry.getKey() + " " + entry.getValue())
                .collect(joining(", ")));
      }
    }
    for (SuiteKey key : List.of(SuiteKey.BASELINE, SuiteKey.MAX_REGRESSION)) {
      Optional.ofNullable(plan.resolvedSuite().get(key.key()))
          .ifPresent(value -> rows.add(key.key(), value.toString()));
    }
    return rows;
  }
}
