package dev.storebench.workloads.distributions;

import java.io.Serializable;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** How requests spread over records. None takes time or memory that grows with their number. */
public sealed interface KeyDistribution extends Serializable {
  /** The name in a workload's YAML. */
  String label();

  /** The keys that stand beside the name in a workload's YAML. */
  default Map<String, Double> parameters() {
    return Map.of();
  }

  /** A function from random bits to the number of a loaded record. */
  LongUnaryOperator over(long records);

  /** A distribution over age, which moves on as records are inserted. */
  sealed interface ByAge extends KeyDistribution {
    /** How many of the {@code present} records are newer than the chosen one. */
    long age(long bits, long loaded, long present);

    @Override
    default LongUnaryOperator over(long records) {
      return bits -> records - 1 - age(bits, records, records);
    }
  }

  /** Every record is as likely as any other. */
  record Uniform() implements KeyDistribution {
    @Override
    public String label() {
      return "uniform";
    }

    @Override
    public LongUnaryOperator over(long records) {
      return bits -> SplitMix.below(bits, records);
    }
  }

  /** Record after record, and round again. Its function takes a count in place of random bits. */
  record Sequential() implements KeyDistribution {
    @Override
    public String label() {
      return "sequential";
    }

    @Override
    public LongUnaryOperator over(long records) {
      return count -> count % records;
    }
  }

  /** Record k is chosen in proportion to 1 / (k + 1)^exponent. */
  record Zipf(double exponent) implements KeyDistribution {
    @Override
    public String label() {
      return "zipf";
    }

    @Override
    public Map<String, Double> parameters() {
      return Map.of("exponent", exponent);
    }

    @Override
    public LongUnaryOperator over(long records) {
      return new ExactZipf(records, exponent)::rank;
    }
  }

  /** YCSB's "zipfian": a rank among ten billion, hashed and folded onto the records. */
  record YcsbZipfian() implements KeyDistribution {
    private static final long ITEMS = 10_000_000_001L;
    private static final double ROOT = ApproximateZipf.root(ITEMS);

    @Override
    public String label() {
      return "ycsb-zipfian";
    }

    @Override
    public LongUnaryOperator over(long records) {
      Modulus fold = new Modulus(records + 1);
      return bits -> {
        // YCSB folds onto one record too many and draws again. Doing so keeps its hot keys ours.
        for (long draw = bits; ; draw = SplitMix.draw(draw, 0)) {
          long rank = ApproximateZipf.rank(SplitMix.fraction(draw), ITEMS, ROOT);
          long chosen = fold.of(YcsbHash.of(rank));
          if (chosen < records) {
            return chosen;
          }
        }
      };
    }
  }

  /** A share of the requests goes to the first share of the records, and the rest to the rest. */
  record Hotspot(double hotKeys, double hotRequests) implements KeyDistribution {
    @Override
    public String label() {
      return "hotspot";
    }

    @Override
    public Map<String, Double> parameters() {
      return Map.of("hot-keys", hotKeys, "hot-requests", hotRequests);
    }

    @Override
    public LongUnaryOperator over(long records) {
      long hot = Math.max(1, (long) (records * hotKeys));
      return bits ->
          hot == records || SplitMix.fraction(SplitMix.draw(bits, 0)) < hotRequests
              ? SplitMix.below(bits, hot)
              : hot + SplitMix.below(bits, records - hot);
    }
  }

  /** YCSB's "latest": close to Zipf(0.99) over age. */
  record Latest() implements ByAge {
    @Override
    public String label() {
      return "latest";
    }

    @Override
    public long age(long bits, long loaded, long present) {
      return ApproximateZipf.rank(SplitMix.fraction(bits), present, ApproximateZipf.root(present));
    }
  }

  /**
   * Popularity decays with age, at the rate that would send a share of the requests to the newest
   * share of the loaded records if there were no oldest record.
   */
  record Exponential(double hotKeys, double hotRequests) implements ByAge {
    @Override
    public String label() {
      return "exponential";
    }

    @Override
    public Map<String, Double> parameters() {
      return Map.of("hot-keys", hotKeys, "hot-requests", hotRequests);
    }

    @Override
    public long age(long bits, long loaded, long present) {
      double rate = Math.log1p(-hotRequests) / (loaded * hotKeys);
      double age = Math.log1p(SplitMix.fraction(bits) * Math.expm1(rate * present)) / rate;
      return Math.min(present - 1, (long) age);
    }
  }
}
