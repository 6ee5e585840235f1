package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a set of requests showed: a trial's, a baseline's or one operation's.
 *
 * @param throughput ok requests a second
 * @param latencyMs from due time to answer, with each request that was not ok ranked slowest
 * @param okLatencyMs the same over ok requests alone
 * @param serviceTimeMs from send to answer, over ok requests alone
 * @param hitRatio of the ok requests, the share that found their record; over several operations,
 *     that of {@code read}. Null where all must find it. Of statements, only an operation has one,
 *     and only if some of its answers were empty
 * @param curve latency by rising percentile; empty without requests
 */
public record Figures(
    Requests requests,
    double throughput,
    Percentiles latencyMs,
    Percentiles okLatencyMs,
    Percentiles serviceTimeMs,
    @Nullable Double hitRatio,
    @JsonIgnore List<CurvePoint> curve) {

  /**
   * The three latencies at one percentile, each null where it is not met.
   *
   * @param percentile from 0 to below 100
   */
  public record CurvePoint(
      double percentile,
      @Nullable Double latencyMs,
      @Nullable Double okLatencyMs,
      @Nullable Double serviceTimeMs) {}

  /** The percentiles of {@code latencyMs} that rest on fewer than ten samples beyond them. */
  @JsonProperty
  public List<Percentile> fewSamples() {
    return Arrays.stream(Percentile.values()).filter(latencyMs::restsOnFewSamples).toList();
  }
}
