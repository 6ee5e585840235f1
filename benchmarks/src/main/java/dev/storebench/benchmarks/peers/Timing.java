package dev.storebench.benchmarks.peers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** How often each side runs, and for how long. */
record Timing(int rounds, int warmupSeconds, int seconds) {
  Timing lasting(int otherSeconds) {
    return new Timing(rounds, warmupSeconds, otherSeconds);
  }

  /**
   * Runs the sides in turn, and gives each one's results by round. Every second round goes
   * backwards, so that a machine that drifts favours none.
   */
  <T> List<List<T>> alternate(List<Callable<T>> sides) throws Exception {
    List<List<T>> results = new ArrayList<>();
    sides.forEach(side -> results.add(new ArrayList<>()));
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < sides.size(); turn++) {
        int side = round % 2 == 0 ? turn : sides.size() - 1 - turn;
        results.get(side).add(sides.get(side).call());
      }
    }
    return results;
  }
}
