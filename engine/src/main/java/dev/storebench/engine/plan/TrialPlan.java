package dev.storebench.engine.plan;

import dev.storebench.results.raw.TrialHeader.Step;
import dev.storebench.config.Rate;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.load.Arrivals;
import dev.storebench.faults.plan.Fault;
import dev.storebench.results.raw.TrialHeader.Emulation;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One workload at one rate against one fresh store.
 *
 * @param keep whether the data stays on a user's own server
 * @param rate requests a second, or null in a closed loop
 * @param maxInFlight at least {@code connections}
 * @param trial counted from 1 for each store, workload and rate
 * @param faults in order of time; after the first trial, up to a second later than the suite says
 * @param emulated what the store can only emulate of this workload
 */
public record TrialPlan(
    StoreSettings store,
    Adapter adapter,
    Hosting hosting,
    Workload workload,
    long records,
    boolean keep,
    Rate asked, @Nullable Double rate, @Nullable Step step,
    Arrivals arrivals,
    int connections,
    int maxInFlight,
    Duration warmup,
    Duration duration,
    Duration timeout,
    long seed,
    int trial,
    List<PlannedFault> faults,
    List<Emulation> emulated) {
  private static final double START_AND_STOP_SECONDS = 3;
  private static final double FORM_CLUSTER_SECONDS = 20;
  private static final double HEAL_AND_VERIFY_SECONDS = 3;
  private static final double LOADED_RECORDS_PER_SECOND = 50_000;
  private static final double LOADED_BYTES_PER_SECOND = 50e6;

  public TrialPlan {
    faults = List.copyOf(faults);
    emulated = List.copyOf(emulated);
  }

  public DataSet data() {
    return new DataSet(workload, records, seed);
  }

  /** The faults that this store can have. */
  public List<Fault> striking() {
    return faults.stream().filter(PlannedFault::applies).map(PlannedFault::fault).toList();
  }

  /** Whether each node must run in a network namespace of its own. */
  public boolean needsNetwork() {
    return striking().stream().anyMatch(fault -> fault.kind().needsNetwork());
  }

  /** What the adapter is opened with. */
  public Target target(String location, String namespace) {
    return new Target(store, location, namespace, workload.layout(), connections, timeout);
  }

  /** Where its data is if it was kept. Empty for data that cannot be. */
  public Optional<String> keptNamespace() {
    return hosting != Hosting.URL || workload.whyDataCannotBeShared().isPresent()
        ? Optional.empty()
        : Optional.of(
            Namespaces.kept(data(), emulated.stream().map(Emulation::operation).toList()));
  }

  /** The timed phases, and a guess at the others. */
  Duration estimate() {
    double loading =
        data().size()
            * (1 / LOADED_RECORDS_PER_SECOND + workload.recordBytes() / LOADED_BYTES_PER_SECOND);
    double untimed =
        START_AND_STOP_SECONDS
            + (store.replication().nodes() > 1 ? FORM_CLUSTER_SECONDS : 0)
            + (hosting == Hosting.STATELESS ? 0 : loading)
            + (striking().isEmpty() ? 0 : HEAL_AND_VERIFY_SECONDS);
    return warmup.plus(duration).plusSeconds(Math.round(untimed));
  }
}
