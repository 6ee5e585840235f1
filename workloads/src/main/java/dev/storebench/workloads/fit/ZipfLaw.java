package dev.storebench.workloads.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Zipf's law over some records.
 *
 * <p>A trace does not show the law itself: rare keys are missing from it, and keys rank by their
 * luck as well as their popularity. A line through its ranks is therefore biased. So a law is
 * judged by the trace that it would give, of the same length, which has the same bias.
 */
record ZipfLaw(double exponent, long records) {
  /** Beyond this many records for each row, too few keys repeat to tell how many there are. */
  static final int MOST_RECORDS_A_ROW = 20;

  private static final double MOST_EXPONENT = 4;

  /** Ranks this close are taken together. */
  private static final double GROUP_WIDTH = 0.02;

  /** A key that expects more requests than this gets just that many. */
  private static final int CERTAIN = 2000;

  /** No real trace follows a law more closely than this, so no count weighs more. */
  private static final double LEAST_VARIANCE = 1e-3;

  private record Group(double keys, double weight) {}

  /** The law whose traces are most like this one. */
  static ZipfLaw fit(Frequencies seen) {
    ZipfLaw best = new ZipfLaw(MOST_EXPONENT / 2, 1);
    double reach = MOST_EXPONENT / 2;
    for (double step : new double[] {0.1, 0.01, 0.001}) {
      double least = Double.POSITIVE_INFINITY;
      double middle = best.exponent;
      for (long i = -Math.round(reach / step); i <= Math.round(reach / step); i++) {
        ZipfLaw law = withKeys(Math.max(0, Math.round(1000 * (middle + i * step)) / 1000.0), seen);
        double distance = law.distance(seen);
        if (distance < least) {
          least = distance;
          best = law;
        }
      }
      reach = step;
    }
    return best;
  }

  /** The numbers of keys at which traces are compared: 1, 2, 4 and so on, and then all. */
  static double[] tops(Frequencies seen) {
    double keys = seen.keys();
    return DoubleStream.concat(
            DoubleStream.iterate(1, top -> top < keys, top -> 2 * top), DoubleStream.of(keys))
        .toArray();
  }

  /** What a trace of this many requests holds on average. */
  Frequencies expected(double requests) {
    Frequencies expected = new Frequencies();
    double[] keysByCount = new double[2 * CERTAIN];
    for (Group group : groups()) {
      double mean = requests * group.weight;
      if (mean > CERTAIN) {
        expected.add(Math.round(mean), group.keys);
      } else {
        addPoisson(mean, group.keys, keysByCount);
      }
    }
    for (int count = 1; count < keysByCount.length; count++) {
      if (keysByCount[count] > 0) {
        expected.add(count, keysByCount[count]);
      }
    }
    return expected;
  }

  /** The mean over all requests of something that follows from their record's share of them. */
  double mean(DoubleUnaryOperator ofShare) {
    return groups().stream()
        .mapToDouble(g -> g.keys * g.weight * ofShare.applyAsDouble(g.weight))
        .sum();
  }

  /** The law of this exponent with the fewest records that would show as many keys. */
  private static ZipfLaw withKeys(double exponent, Frequencies seen) {
    double requests = seen.requests();
    double keys = seen.keys();
    long low = Math.round(keys);
    long high = Math.round(MOST_RECORDS_A_ROW * requests);
    while (high - low > low / 2000) {
      long middle = Math.min(high - 1, (long) Math.sqrt((double) low * high));
      if (new ZipfLaw(exponent, middle).expectedKeys(requests) >= keys - 0.5) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return new ZipfLaw(exponent, high);
  }

  private double expectedKeys(double requests) {
    return groups().stream().mapToDouble(g -> -g.keys * Math.expm1(-requests * g.weight)).sum();
  }

  private double distance(Frequencies seen) {
    Frequencies expected = expected(seen.requests());
    double[] tops = tops(seen);
    double[] theirs = seen.requestsOnTop(tops);
    double[] ours = expected.requestsOnTop(tops);
    double distance = gap(seen.keys(), expected.keys());
    for (int i = 0; i < tops.length; i++) {
      distance += gap(theirs[i], ours[i]);
    }
    return distance;
  }

  private static double gap(double seen, double expected) {
    return Math.pow(Math.log(seen / expected), 2) / (1 / seen + LEAST_VARIANCE);
  }

  /** Neighbouring ranks, with the share of all requests that each of them gets. */
  private List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    double sum = 0;
    for (long rank = 1; rank <= records; ) {
      long keys = Math.min(records - rank + 1, Math.max(1, (long) (rank * GROUP_WIDTH)));
      double weight = Math.pow(rank + (keys - 1) / 2.0, -exponent);
      groups.add(new Group((double) keys, weight));
      sum += keys * weight;
      rank += keys;
    }
    double total = sum;
    return groups.stream().map(group -> new Group(group.keys, group.weight / total)).toList();
  }

  /** It works outwards from the likeliest count, since the chance of 0 may be too small to hold. */
  private static void addPoisson(double mean, double keys, double[] keysByCount) {
    int mode = (int) mean;
    int reach = 12 + (int) (7 * Math.sqrt(mean));
    int from = Math.max(0, mode - reach);
    double[] chances = new double[mode + reach - from + 1];
    chances[mode - from] = 1;
    for (int count = mode + 1; count <= mode + reach; count++) {
      chances[count - from] = chances[count - from - 1] * mean / count;
    }
    for (int count = mode; count > from; count--) {
      chances[count - from - 1] = chances[count - from] * count / mean;
    }
    double sum = DoubleStream.of(chances).sum();
    for (int i = 0; i < chances.length; i++) {
      keysByCount[from + i] += keys * chances[i] / sum;
    }
  }
}
