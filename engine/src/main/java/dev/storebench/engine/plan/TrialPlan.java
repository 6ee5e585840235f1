package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.Rate;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.load.Arrivals;
import dev.storebench.engine.load.Dispatch;
import dev.storebench.faults.container.Confinement;
import dev.storebench.faults.plan.Fault;
import dev.storebench.results.compare.CapacitySearch;
import dev.storebench.results.raw.TrialHeader.Emulation;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.results.raw.TrialHeader.Step;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.trace.Trace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One workload at one rate against one fresh store.
 *
 * @param container null unless the nodes run in containers
 * @param keep whether the data stays on a user's own server
 * @param asked the entry of the suite's {@code rate}
 * @param rate requests a second; null in a closed loop, and until the capacity is known
 * @param shape null for a steady rate, as in every step of a search
 * @param step null unless it is a step of a capacity search. A plan holds each search's first
 * @param maxInFlight at least {@code connections}
 * @param trial counted from 1 for each store, workload and rate
 * @param stream picks the requests. It is the same for all stores, and differs between rates
 * @param faults in order of time; after the first trial, up to a second later than the suite says
 * @param emulated what the store can only emulate of this workload
 * @param dataSet the user's name for its kept data; mostly empty
 * @param rendezvous null unless generators share the trial
 */
public record TrialPlan(
    StoreSettings store,
    Adapter adapter,
    Hosting hosting,
    @Nullable Confinement container,
    Workload workload,
    long records,
    boolean keep,
    Rate asked,
    @Nullable Double rate,
    @Nullable Shape shape,
    @Nullable Step step,
    Arrivals arrivals,
    Dispatch dispatch,
    int connections,
    int maxInFlight,
    Duration warmup,
    Duration duration,
    Duration timeout,
    long seed,
    int trial,
    int stream,
    List<PlannedFault> faults,
    List<Emulation> emulated,
    String dataSet,
    @Nullable Rendezvous rendezvous) {
  private static final double START_AND_STOP_SECONDS = 3;
  private static final double FORM_CLUSTER_SECONDS = 20;
  private static final double HEAL_AND_VERIFY_SECONDS = 3;
  private static final double LOADED_RECORDS_PER_SECOND = 50_000;
  private static final double LOADED_BYTES_PER_SECOND = 50e6;

  private static final int REPLAYED_ROWS_PER_SECOND = 20_000;
  private static final int USUAL_SHORT_STEPS = 12;
  private static final Duration SHORTEST_STEP = Duration.ofSeconds(2);
  private static final double REQUESTS_FOR_P99 = 1_000;
  private static final int STREAMS_A_STEP = 1_000;

  /** Room for 1,000 trials of 100 steps. */
  static final int STREAMS_A_RATE = 100 * STREAMS_A_STEP;

  public TrialPlan {
    faults = List.copyOf(faults);
    emulated = List.copyOf(emulated);
  }

  /** Whether it gives one of the run's trials. A search that only serves others does not. */
  public boolean counts() {
    return step == null || step.counts();
  }

  /** This trial, once its rate is known. */
  public TrialPlan at(double perSecond) {
    return with(perSecond, step, duration, stream, dataSet, rendezvous);
  }

  TrialPlan shared(String data, @Nullable Rendezvous place) {
    return with(rate, step, duration, stream, data, place);
  }

  /** A step of this search. A short one has a quarter of the duration, or what a p99 needs. */
  public TrialPlan step(int number, CapacitySearch.Next next) {
    Double perSecond = next.rate();
    long neededMillis =
        perSecond == null ? 0 : 1_000 * (long) Math.ceil(REQUESTS_FOR_P99 / perSecond);
    Duration brief =
        Collections.max(
            List.of(
                SHORTEST_STEP,
                Duration.ofSeconds(duration.toSeconds() / 4),
                Duration.ofMillis(neededMillis)));
    boolean full = next.full() || brief.compareTo(duration) >= 0;
    return with(
        perSecond,
        new Step(number, full, counts()),
        full ? duration : brief,
        stream + number * STREAMS_A_STEP,
        dataSet,
        rendezvous);
  }

  private TrialPlan with(
      @Nullable Double perSecond,
      @Nullable Step place,
      Duration length,
      int requests,
      String data,
      @Nullable Rendezvous meeting) {
    return new TrialPlan(
        store,
        adapter,
        hosting,
        container,
        workload,
        records,
        keep,
        asked,
        perSecond,
        shape,
        place,
        arrivals,
        dispatch,
        connections,
        maxInFlight,
        warmup,
        length,
        timeout,
        seed,
        trial,
        requests,
        faults,
        emulated,
        data,
        meeting);
  }

  /** For what differs between trials: due times, and whom the faults strike. */
  public long ownSeed() {
    return ownSeed(seed, trial);
  }

  static long ownSeed(long seed, int trial) {
    return seed * 1_000_003 + trial;
  }

  /** Only for a portable workload, as all are whose data can be kept. */
  public DataSet data() {
    return new DataSet((PortableWorkload) workload, records, seed);
  }

  /** The faults that this store can have. Only the first of several generators has any. */
  public List<Fault> striking() {
    if (rendezvous != null && !rendezvous.generator().leads()) {
      return List.of();
    }
    return faults.stream().filter(PlannedFault::applies).map(PlannedFault::fault).toList();
  }

  /** Whether packets must be delayed. */
  boolean needsDelays() {
    return store.zones() != null || striking().stream().anyMatch(fault -> fault.lag() != null);
  }

  /** Whether packets must be dropped or delayed between the nodes. */
  public boolean needsNetwork() {
    return needsDelays() || striking().stream().anyMatch(fault -> fault.kind().needsNetwork());
  }

  /** What the adapter is opened with. */
  public Target target(String location, String namespace) {
    return target(store, location, namespace);
  }

  /** The same with settings that only the run could complete. */
  public Target target(StoreSettings settings, String location, String namespace) {
    return new Target(settings, location, namespace, workload.layout(), connections, timeout);
  }

  /** Where its data is if it was kept. Empty for data that cannot be. */
  public Optional<String> keptNamespace() {
    return hosting != Hosting.URL || workload.whyDataCannotBeShared().isPresent()
        ? Optional.empty()
        : Optional.of(
            Namespaces.kept(data(), emulated.stream().map(Emulation::operation).toList(), dataSet));
  }

  /** The timed phases, and a guess at the others. */
  Duration estimate() {
    Duration shortSteps =
        step == null
            ? Duration.ZERO
            : step(1, new CapacitySearch.Next(null, false)).once().multipliedBy(USUAL_SHORT_STEPS);
    return once().plus(shortSteps);
  }

  private Duration once() {
    double loading =
        workload.loaded(records)
            * (1 / LOADED_RECORDS_PER_SECOND + workload.recordBytes() / LOADED_BYTES_PER_SECOND);
    double untimed =
        START_AND_STOP_SECONDS
            + (store.replication().nodes() > 1 ? FORM_CLUSTER_SECONDS : 0)
            + (hosting == Hosting.STATELESS ? 0 : loading)
            + (striking().isEmpty() ? 0 : HEAL_AND_VERIFY_SECONDS);
    Duration timed = warmup.plus(duration);
    if (workload instanceof Trace trace && rate == null) {
      long seconds = trace.survey().rows() / REPLAYED_ROWS_PER_SECOND;
      timed = Collections.min(List.of(timed, Duration.ofSeconds(seconds)));
    }
    return timed.plusSeconds(Math.round(untimed));
  }
}
