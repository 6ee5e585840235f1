package dev.storebench.engine.run;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.engine.embedded.EmbeddedRecipe;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.NodeException;
import dev.storebench.faults.cluster.Restorer;
import dev.storebench.faults.container.Fleet;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.network.Seat;
import dev.storebench.servers.Installation;
import dev.storebench.workloads.YcsbJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A trial's store, once it has been started.
 *
 * @param location its URL, its folder or its socket
 * @param cluster null unless storebench started nodes
 * @param restorer null unless they are processes
 * @param jvmStartNanos as {@link EmbeddedRecipe#jvmStartNanos}; empty for any other store
 */
record Hosted(
    StoreSettings settings,
    String location,
    @Nullable Cluster cluster,
    @Nullable Restorer restorer,
    Supplier<OptionalLong> jvmStartNanos) {

  /** Starts what the plan's hosting calls for, in the host's scratch folder. */
  static Hosted start(
      TrialPlan plan, String namespace, Provisions provisions, Host host, TrialRecord record)
      throws IOException, NodeException, InterruptedException {
    StoreSettings store = plan.store();
    Path logs = record.logs();
    if (plan.workload() instanceof YcsbJob job) {
      return at(
          store, plan.adapter().ycsb().orElseThrow().read(job.client().properties()).location());
    }
    return switch (plan.hosting()) {
      case URL -> at(store, Objects.requireNonNull(store.url()));
      case STATELESS, IN_PROCESS ->
          at(store, Files.createDirectory(host.scratch().resolve("data")).toString());
      case STARTED ->
          asProcesses(
              plan,
              plan.adapter().recipe().orElseThrow(),
              provisions.installation(plan),
              host,
              logs,
              OptionalLong::empty);
      case CONTAINER -> {
        StoreSettings reached = store.withGateway(Fleet.gateway());
        Cluster cluster =
            provisions.containers(plan).start(plan, reached, host, logs, record::append);
        yield new Hosted(reached, cluster.url(), cluster, null, OptionalLong::empty);
      }
      case CHILD_JVM -> {
        EmbeddedRecipe recipe =
            new EmbeddedRecipe(plan.target("", namespace), JavaCommand.of(plan, host));
        yield asProcesses(plan, recipe, Installation.NONE, host, logs, recipe::jvmStartNanos);
      }
    };
  }

  /** Where the trial's JVM must run to reach it. */
  Seat clients() {
    return cluster == null ? Seat.LOOPBACK : cluster.ground().clients();
  }

  private static Hosted at(StoreSettings store, String location) {
    return new Hosted(store, location, null, null, OptionalLong::empty);
  }

  private static Hosted asProcesses(
      TrialPlan plan,
      Recipe recipe,
      Installation installation,
      Host host,
      Path logs,
      Supplier<OptionalLong> jvmStartNanos)
      throws NodeException, InterruptedException {
    StoreSettings store = plan.store();
    List<String> java = JavaCommand.of(plan, host);
    Cluster cluster =
        plan.needsNetwork()
            ? Cluster.startApart(java, installation, store, host, logs)
            : Cluster.start(recipe, installation, store, host, logs);
    Restorer restorer =
        new Restorer(recipe, installation, store, host, cluster.ground().clients(), java);
    return new Hosted(store, cluster.url(), cluster, restorer, jvmStartNanos);
  }
}
