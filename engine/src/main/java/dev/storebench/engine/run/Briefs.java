package dev.storebench.engine.run;

import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Zones;
import dev.storebench.config.Units;
import dev.storebench.engine.load.Pace;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.trial.TrialSpec;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trial's plan and its cluster, restated for the run folder and for the trial's JVM. */
final class Briefs {
  private Briefs() {}

  static TrialHeader header(TrialPlan plan) {
    return new TrialHeader(
        plan.store().name(),
        plan.store().type(),
        plan.hosting(),
        plan.workload().name(),
        plan.workload().model().orElse(null),
        plan.workload() instanceof Trace trace ? trace.survey().stock().loaded() : plan.records(),
        plan.workload().missesExpected(),
        plan.workload().operations().stream().map(NamedOperation::name).toList(),
        plan.rate(),
        plan.asked(),
        shape(plan),
        plan.trial(),
        plan.step(),
        plan.connections(),
        plan.maxInFlight(),
        plan.duration().toNanos(),
        plan.timeout().toNanos(),
        baselineNanos(plan),
        plan.faults().stream()
            .map(
                planned ->
                    new TrialHeader.PlannedFault(
                        planned.fault().kind().label(),
                        planned.fault().at().toNanos(),
                        planned.notApplicable()))
            .toList(),
        plan.emulated());
  }

  static TrialSpec spec(TrialPlan plan, Target target, TrialRecord record) {
    Pace pace =
        new Pace(
            plan.rate(),
            null,
            plan.arrivals(),
            plan.dispatch(),
            plan.connections(),
            plan.maxInFlight(),
            plan.warmup(),
            plan.duration(),
            plan.timeout(),
            plan.ownSeed());
    if (plan.shape() != null) {
      pace = pace.following(plan.shape().curve(Objects.requireNonNull(plan.rate())));
    }
    return new TrialSpec(
        target,
        plan.hosting(),
        plan.keptNamespace().orElse(null),
        plan.keep(),
        plan.workload(),
        plan.records(),
        plan.seed(),
        plan.stream(),
        pace,
        baselineNanos(plan),
        plan.rendezvous(),
        record.path().toAbsolutePath().toString(),
        record.secrets());
  }

  static TrialEvent.Formed formed(String topology, Cluster cluster) {
    return new TrialEvent.Formed(
        topology,
        cluster.nodes().stream().map(LiveNode::name).toList(),
        cluster.services().stream().map(LiveNode::name).toList(),
        cluster.leaders().stream().map(LiveNode::name).toList(),
        cluster.timers().stream()
            .map(timer -> new TrialEvent.Setting(timer.name(), timer.value()))
            .toList());
  }

  /** What the store says of itself, with its zones. */
  static TrialEvent.Described zoned(TrialEvent.Described said, Zones zones, Cluster cluster) {
    List<TrialEvent.Setting> settings = new ArrayList<>();
    for (String zone : zones.names()) {
      Stream<String> nodes =
          Stream.concat(cluster.nodes().stream(), cluster.services().stream())
              .filter(node -> cluster.zone(node).equals(Optional.of(zone)))
              .map(LiveNode::name);
      Stream<String> clients = Stream.of("the clients").filter(any -> zone.equals(zones.client()));
      settings.add(
          new TrialEvent.Setting(
              "zone " + zone, Stream.concat(clients, nodes).collect(Collectors.joining(", "))));
    }
    settings.add(
        new TrialEvent.Setting("zones delayed by", cluster.ground().wires().means().orElse(null)));
    String promise =
        "%s Its %d zones are %s apart, with the clients in %s."
            .formatted(
                said.promise(),
                zones.names().size(),
                Units.format(zones.roundTrip()),
                zones.client());
    return amended(said, promise, settings);
  }

  /** What the store says of itself, with another promise, and with settings before its own. */
  static TrialEvent.Described amended(
      TrialEvent.Described said, String promise, List<TrialEvent.Setting> first) {
    return new TrialEvent.Described(
        said.server(),
        said.driver(),
        said.durability(),
        said.copies(),
        said.readFrom(),
        promise,
        Stream.concat(first.stream(), said.settings().stream()).toList());
  }

  private static @Nullable String shape(TrialPlan plan) {
    Double rate = plan.rate();
    if (plan.workload() instanceof Trace trace && rate != null) {
      return trace.shape(rate);
    }
    return plan.shape() == null ? null : plan.shape().words();
  }

  /** A slice before the first fault, which also hits the requests that are then under way. */
  private static @Nullable Long baselineNanos(TrialPlan plan) {
    return plan.faults().stream()
        .filter(planned -> planned.notApplicable() == null)
        .findFirst()
        .map(planned -> planned.fault().at().toNanos() / Slice.NANOS * Slice.NANOS - Slice.NANOS)
        .orElse(null);
  }
}
