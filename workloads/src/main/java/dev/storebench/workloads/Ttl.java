package dev.storebench.workloads;

import dev.storebench.config.Names;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.WeightReader;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;

/**
 * How long records live once they are written whole. A record's time follows from its number.
 *
 * @param weights positive, by seconds; 0 seconds is for ever
 */
public record Ttl(Map<Integer, Double> weights) implements Serializable {
  static final Ttl NONE = new Ttl(Map.of(0, 1.0));

  private static final String FOR_EVER = "none";

  /** Sets these draws apart from all others that follow from a record's number. */
  private static final long SEED = 0x74746cL;

  public Ttl {
    weights = Collections.unmodifiableMap(new TreeMap<>(weights));
  }

  /** Reads one time, or a weight for each of several. */
  static Ttl read(Value value) {
    Map<Integer, Double> weights =
        value.isBlock()
            ? WeightReader.weights(value, "a ttl", Ttl::seconds)
            : Map.of(seconds(value), 1.0);
    return new Ttl(weights.size() == 1 ? Map.of(weights.keySet().iterator().next(), 1.0) : weights);
  }

  /** Whether any record expires. */
  public boolean expires() {
    return !equals(NONE);
  }

  /** A function from a record's number to its seconds. */
  LongToIntFunction byRecord() {
    if (weights.size() == 1) {
      int only = weights.keySet().iterator().next();
      return recordNumber -> only;
    }
    LongToIntFunction seconds = new SizeDistribution.Histogram(weights).sampler();
    return recordNumber -> seconds.applyAsInt(SplitMix.draw(SEED, recordNumber));
  }

  /** The mean life of a record, counting no more than so many seconds of any. */
  double meanSecondsWithin(double seconds) {
    return weights.keySet().stream()
        .mapToDouble(ttl -> share(ttl) * (ttl == 0 ? seconds : Math.min(seconds, ttl)))
        .sum();
  }

  /** Such as "1h", or "25% none, 75% 60s". */
  String summary() {
    return weights.keySet().stream()
        .map(ttl -> (weights.size() == 1 ? "" : Mix.percent(share(ttl)) + " ") + text(ttl))
        .collect(Collectors.joining(", "));
  }

  Object toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    weights.forEach((ttl, weight) -> tree.put(text(ttl), weight));
    return weights.size() == 1 ? summary() : tree;
  }

  /** Its part of {@link DataSet#definition}. */
  String definition() {
    return (weights.size() == 1 ? weights.keySet().iterator().next() : weights).toString();
  }

  private double share(int ttl) {
    return weights.getOrDefault(ttl, 0.0) / weights.values().stream().mapToDouble(w -> w).sum();
  }

  private static int seconds(Value value) {
    return Names.normal(value.text()).equals(FOR_EVER) ? 0 : Limits.ttlSeconds(value);
  }

  private static String text(int ttl) {
    return ttl == 0 ? FOR_EVER : Units.format(Duration.ofSeconds(ttl));
  }
}
