package dev.storebench.workloads.distributions;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;

/** How large a field is, or how many records a scan asks for. Both ends of a range can be drawn. */
public sealed interface SizeDistribution extends Serializable {
  /** A function from random bits to a size. */
  LongToIntFunction sampler();

  int max();

  double mean();

  /** The number or the block that stands for this in a workload's YAML. */
  Object toTree();

  private static Map<String, Object> range(String label, int min, int max) {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("distribution", label);
    tree.put("min", min);
    tree.put("max", max);
    return tree;
  }

  /** Always the same size. */
  record Constant(int max) implements SizeDistribution {
    @Override
    public LongToIntFunction sampler() {
      return bits -> max;
    }

    @Override
    public double mean() {
      return max;
    }

    @Override
    public Object toTree() {
      return max;
    }
  }

  /** Every size is as likely as any other. */
  record Uniform(int min, int max) implements SizeDistribution {
    @Override
    public LongToIntFunction sampler() {
      return bits -> min + (int) SplitMix.below(bits, max - min + 1L);
    }

    @Override
    public double mean() {
      return (min + max) / 2.0;
    }

    @Override
    public Object toTree() {
      return range("uniform", min, max);
    }
  }

  /** Zipf's law, with the smallest size the most frequent. */
  record Zipf(int min, int max, double exponent) implements SizeDistribution {
    @Override
    public LongToIntFunction sampler() {
      ExactZipf zipf = new ExactZipf(max - min + 1L, exponent);
      return bits -> min + (int) zipf.rank(bits);
    }

    @Override
    public double mean() {
      return min + new ExactZipf(max - min + 1L, exponent).meanRank();
    }

    @Override
    public Object toTree() {
      Map<String, Object> tree = range("zipf", min, max);
      tree.put("exponent", exponent);
      return tree;
    }
  }

  /** YCSB's "zipfian" lengths: close to Zipf(0.99), and unlike its keys not scattered. */
  record YcsbZipfian(int min, int max) implements SizeDistribution {
    private static final int QUANTILES = 1 << 16;

    @Override
    public LongToIntFunction sampler() {
      long sizes = max - min + 1L;
      double root = ApproximateZipf.root(sizes);
      return bits -> min + (int) ApproximateZipf.rank(SplitMix.fraction(bits), sizes, root);
    }

    @Override
    public double mean() {
      long sizes = max - min + 1L;
      double root = ApproximateZipf.root(sizes);
      return min
          + IntStream.range(0, QUANTILES)
              .mapToLong(step -> ApproximateZipf.rank((step + 0.5) / QUANTILES, sizes, root))
              .average()
              .orElseThrow();
    }

    @Override
    public Object toTree() {
      return range("ycsb-zipfian", min, max);
    }
  }

  /**
   * The least size and a generalised Pareto variable, rounded down. Sizes above the greatest are
   * never drawn, and the others keep their proportions.
   */
  record Pareto(int min, int max, double shape, double scale) implements SizeDistribution {
    @Override
    public LongToIntFunction sampler() {
      CutPareto pareto = new CutPareto(max - min + 1L, shape, scale);
      return bits -> min + (int) pareto.draw(bits);
    }

    @Override
    public double mean() {
      return min + new CutPareto(max - min + 1L, shape, scale).mean();
    }

    @Override
    public Object toTree() {
      Map<String, Object> tree = range("pareto", min, max);
      tree.put("shape", shape);
      tree.put("scale", scale);
      return tree;
    }
  }

  /** Given sizes, each with a positive weight. */
  record Histogram(Map<Integer, Double> weights) implements SizeDistribution {
    public Histogram {
      weights = Collections.unmodifiableMap(new TreeMap<>(weights));
    }

    @Override
    public LongToIntFunction sampler() {
      int[] sizes = weights.keySet().stream().mapToInt(size -> size).toArray();
      Weights choice = new Weights(weights.values().stream().mapToDouble(w -> w).toArray());
      return bits -> sizes[choice.choose(bits)];
    }

    @Override
    public int max() {
      return Collections.max(weights.keySet());
    }

    @Override
    public double mean() {
      return weights.entrySet().stream().mapToDouble(e -> e.getKey() * e.getValue()).sum()
          / weights.values().stream().mapToDouble(weight -> weight).sum();
    }

    @Override
    public Object toTree() {
      Map<String, Object> bySize = new LinkedHashMap<>();
      weights.forEach((size, weight) -> bySize.put(size.toString(), weight));
      Map<String, Object> tree = new LinkedHashMap<>();
      tree.put("distribution", "histogram");
      tree.put("weights", bySize);
      return tree;
    }
  }
}
