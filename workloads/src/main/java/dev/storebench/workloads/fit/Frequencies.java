package dev.storebench.workloads.fit;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How many keys are asked for once, how many twice, and so on. Expected numbers are not whole. */
final class Frequencies {
  private final NavigableMap<Long, Double> keysByRequests = new TreeMap<>();

  void add(long requestsEach, double keys) {
    keysByRequests.merge(requestsEach, keys, Double::sum);
  }

  double keys() {
    return keysByRequests.values().stream().mapToDouble(keys -> keys).sum();
  }

  double requests() {
    return requestsOnTop(new double[] {Double.POSITIVE_INFINITY})[0];
  }

  /** For each of some rising numbers of keys, the requests on that many of the most asked for. */
  double[] requestsOnTop(double[] tops) {
    double[] requests = new double[tops.length];
    double keysAbove = 0;
    double requestsAbove = 0;
    int next = 0;
    for (Map.Entry<Long, Double> group : keysByRequests.descendingMap().entrySet()) {
      for (; next < tops.length && tops[next] <= keysAbove + group.getValue(); next++) {
        requests[next] = requestsAbove + (tops[next] - keysAbove) * group.getKey();
      }
      keysAbove += group.getValue();
      requestsAbove += group.getValue() * group.getKey();
    }
    Arrays.fill(requests, next, tops.length, requestsAbove);
    return requests;
  }
}
