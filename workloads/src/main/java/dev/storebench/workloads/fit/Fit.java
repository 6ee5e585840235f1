package dev.storebench.workloads.fit;

import dev.storebench.config.Rate;
import dev.storebench.workloads.Keys;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.trace.Survey;
import dev.storebench.workloads.trace.Trace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;

/**
 * A generated workload with a trace's mix, skew, sizes and rate.
 *
 * @param yaml the workload's file, which holds nothing of the trace but numbers
 */
public record Fit(String yaml, List<Closeness> closeness) {

  public Fit {
    closeness = List.copyOf(closeness);
  }

  /** Reads the trace once more, or several times if it has over 17 million keys. */
  public static Fit of(Trace trace) {
    Survey survey = trace.survey();
    Census census = new Census(trace);
    ZipfLaw law = ZipfLaw.fit(census.frequencies);
    int keyBytes =
        (int)
            Math.max(Keys.LEAST_SIZE, Math.min(Keys.MOST_SIZE, Math.round(census.keyBytes.mean())));

    Map<String, Object> mix = new LinkedHashMap<>();
    survey.operations().forEach((operation, rows) -> mix.put(operation.label(), rows));
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("distribution", "zipf");
    keys.put("exponent", law.exponent());
    keys.put("size", keyBytes);
    Map<String, Object> value = new LinkedHashMap<>();
    value.put("fields", 1);
    value.put(
        "size", census.valueBytes.count() == 0 ? survey.meanBytes() : tree(census.valueBytes));
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("records", law.records());
    tree.put("rate", Rate.fixed(rate(survey)).toTree());
    tree.put("mix", mix);
    tree.put("keys", keys);
    tree.put("value", value);
    Map<Integer, Long> lives = census.ttlSeconds.weights();
    if (survey.stock().loaded() > 0) {
      // The workload loads its records with these, and those that the trace finds do not expire.
      lives.merge(0, survey.stock().loaded(), Long::sum);
    }
    if (survey.expires()) {
      Map<String, Object> ttl = new LinkedHashMap<>();
      lives.forEach((s, weight) -> ttl.put(s == 0 ? "none" : s + "s", weight));
      tree.put("ttl", ttl);
    }
    return new Fit(
        "# Written by storebench fit. Weights are counts from the trace.\n" + new Yaml().dump(tree),
        new Likeness(survey, census, law, keyBytes, new Misses(survey, law, lives)).all());
  }

  static double rate(Survey survey) {
    return new BigDecimal(survey.rate(), new MathContext(4)).doubleValue();
  }

  static SizeDistribution sizes(Bins bins) {
    return new SizeDistribution.Histogram(
        bins.weights().entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getKey, bin -> (double) bin.getValue())));
  }

  private static Object tree(Bins sizes) {
    NavigableMap<Integer, Long> weights = sizes.weights();
    if (weights.size() == 1) {
      return weights.firstKey();
    }
    return new TreeMap<>(Map.of("distribution", "histogram", "weights", weights));
  }
}
