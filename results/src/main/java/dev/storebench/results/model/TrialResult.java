package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.storebench.config.Rate;
import dev.storebench.results.raw.Interval.ErrorTally;
import dev.storebench.results.raw.Pair;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent.AnswersChecked;
import dev.storebench.results.raw.TrialEvent.Audited;
import dev.storebench.results.raw.TrialEvent.Described;
import dev.storebench.results.raw.TrialEvent.Kept;
import dev.storebench.results.raw.TrialEvent.Setting;
import dev.storebench.results.raw.TrialHeader.Emulation;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One store and model under one workload at one rate, once.
 *
 * @param store the store's name: the user's own text
 * @param model the data model; null for a workload that has only one
 * @param rate requests a second; null in a closed loop
 * @param asked the entry of the suite's {@code rate} that led to it
 * @param shape how the rate changed, in words; null if it was steady
 * @param cause why the trial is not complete or not valid; null if it is both
 * @param valid false if the trial failed, a fault went wrong, or the harness was far too late
 * @param measuredS how much of the measured phase the figures cover
 * @param whole the whole measured phase. Its keys stand in the trial's own object in result.json
 * @param operations by name, such as {@code read}
 * @param baseline the measured phase before the first fault; null without faults
 * @param baselineOperations the same time, by operation
 * @param sloMet whether the {@link #judged} p99 is within the SLO; null without an SLO
 * @param errors by class, the commonest first
 * @param cluster null unless storebench started several nodes
 * @param probe null where no probe was read back
 * @param loaded null where the loaded records were not read back
 * @param counters null where no counters were read back
 * @param stale null where stale reads were not looked for
 * @param audits what became of each thing that the workload expects afterwards
 * @param answers null unless its answers were checked before the run
 * @param profile what the store is and promises; null if it was never reached
 * @param load null if loading did not finish
 * @param kept null unless trials share the data
 * @param syncCost null unless storebench hosted the store's data
 * @param socketCost null unless the store ran in a child JVM
 * @param floor null where the record does not tell it
 * @param resources null if none were sampled
 * @param generators null unless several processes made the load
 * @param folder the trial's folder, as a path from the run folder
 */
public record TrialResult(
    String store,
    String type,
    Hosting hosting,
    String workload,
    @Nullable String model,
    Loop loop,
    @Nullable Double rate,
    Rate asked,
    @Nullable String shape,
    int trial,
    Status status,
    @Nullable String cause,
    boolean valid,
    List<Warning> warnings,
    long records,
    int connections,
    int maxInFlight,
    double timeoutS,
    double measuredS,
    @JsonUnwrapped Figures whole,
    Map<String, Figures> operations,
    @Nullable Figures baseline,
    @Nullable Map<String, Figures> baselineOperations,
    @Nullable Boolean sloMet,
    List<Verdict> requirements,
    List<ErrorTally> errors,
    List<FaultResult> faults,
    @Nullable Cluster cluster,
    @Nullable Probe probe,
    @Nullable LoadedSample loaded,
    @Nullable Counters counters,
    @Nullable Stale stale,
    List<Audited> audits,
    @Nullable AnswersChecked answers,
    @Nullable Described profile,
    @Nullable Load load,
    @Nullable Kept kept,
    @Nullable SyncCost syncCost,
    @Nullable SocketCost socketCost,
    @Nullable Floor floor,
    @Nullable Resources resources,
    @Nullable Generators generators,
    List<Emulation> emulated,
    String folder,
    @JsonIgnore Timeline timeline) {

  /**
   * The processes that shared the load.
   *
   * @param clockSkewMs the most by which two of their schedules can differ; null if it is not known
   */
  public record Generators(int count, @Nullable Double clockSkewMs) {}

  /** How requests were paced. In a closed loop, latency is service time. */
  public enum Loop {
    OPEN,
    CLOSED
  }

  /** Something that the reader must know before trusting the figures. */
  public record Warning(String code, String message) {}

  /**
   * Whether one key under {@code require} held.
   *
   * @param requirement the key, such as {@code p99}
   * @param message a plain sentence with the figure and its limit
   */
  public record Verdict(String requirement, boolean met, String message) {}

  /**
   * The cluster as it was before any fault.
   *
   * @param leaders all nodes where the store has no leaders
   * @param timers the store's own settings that decide when a node counts as failed
   */
  public record Cluster(
      String topology,
      List<String> nodes,
      List<String> services,
      List<String> leaders,
      List<Setting> timers) {}

  /**
   * The probe's writes, read back.
   *
   * @param lost acknowledged yet absent; null for "not verified"
   * @param firstLostS when the first lost write was due; null if none is known
   * @param failedButPresent writes that the store refused and yet holds
   * @param resolutionS the shortest window of loss that the probe's rate is sure to see
   */
  public record Probe(
      double rate,
      long acknowledged,
      @Nullable Long lost,
      @Nullable Double firstLostS,
      @Nullable Double lastLostS,
      long failedButPresent,
      @Nullable Double resolutionS) {}

  /** A sample of the loaded records, read back. {@code lost} is null for "not verified". */
  public record LoadedSample(long checked, @Nullable Long lost) {}

  /**
   * The workload's counters, or a sample of them, read back. All but {@code checked} count
   * increments.
   *
   * @param lost acknowledged yet missing from the totals; null for "not verified"
   * @param excess in the totals beyond all that may have taken effect; null for "not verified"
   */
  public record Counters(
      long checked, long acknowledged, @Nullable Long lost, @Nullable Long excess) {}

  /**
   * The answered reads of the stale-read probe.
   *
   * @param share null if no read was answered or no write acknowledged
   * @param maxAgeS null without a stale read, as are the starts of the first and the last one
   * @param rewriteS how often each of the probe's records was due to be written
   */
  public record Stale(
      long reads,
      long stale,
      @Nullable Double share,
      @Nullable Double maxAgeS,
      @Nullable Double firstS,
      @Nullable Double lastS,
      double rewriteS) {}

  /** How long the records took to load, and the store to settle afterwards. */
  public record Load(long records, double loadS, double settleS) {}

  /** What one sync took in the data folder. */
  public record SyncCost(double p50Ms, double maxMs, String fileSystem) {}

  /** What the Unix socket to a child JVM added to each request. The latencies include it. */
  public record SocketCost(double p50Ms, double p99Ms) {}

  /** The figures that the SLO and requirements judge: with faults, the baseline's. */
  public Figures judged() {
    return baseline == null ? whole : baseline;
  }

  /** The same, by operation. */
  public Map<String, Figures> judgedOperations() {
    return baselineOperations == null ? operations : baselineOperations;
  }

  public Loss loss() {
    return Loss.of(faults, probe, loaded, counters, audits);
  }

  /** Whether the trial ran to its end and is valid, so that it counts in its group's figures. */
  public boolean sound() {
    return status == Status.COMPLETE && valid;
  }

  /** Whether the trial is sound, and had an ok request. */
  public boolean measured() {
    return sound() && whole.requests().ok() > 0;
  }

  public boolean meetsRequirements() {
    return requirements.stream().allMatch(Verdict::met);
  }

  /** This trial with other warnings. */
  public TrialResult withWarnings(List<Warning> others) {
    return copy(store, folder, others);
  }

  /** This trial as one of a joined run's. */
  public TrialResult relabelled(String name, String path) {
    return copy(name, path, warnings);
  }

  private TrialResult copy(String name, String path, List<Warning> others) {
    return new TrialResult(
        name,
        type,
        hosting,
        workload,
        model,
        loop,
        rate,
        asked,
        shape,
        trial,
        status,
        cause,
        valid,
        others,
        records,
        connections,
        maxInFlight,
        timeoutS,
        measuredS,
        whole,
        operations,
        baseline,
        baselineOperations,
        sloMet,
        requirements,
        errors,
        faults,
        cluster,
        probe,
        loaded,
        counters,
        stale,
        audits,
        answers,
        profile,
        load,
        kept,
        syncCost,
        socketCost,
        floor,
        resources,
        generators,
        emulated,
        path,
        timeline);
  }

  public Pair pair() {
    return new Pair(store, model);
  }
}
