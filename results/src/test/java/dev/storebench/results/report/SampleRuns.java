package dev.storebench.results.report;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Capacity;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up runs of many trials. The SLO is a p99 of 5 ms, which is a median of 1.25 ms. */
final class SampleRuns {
  static final List<String> STORES =
      List.of(
          "cassandra",
          "mongodb",
          "postgres",
          "redis",
          "rocksdb",
          "sqlite",
          "staging",
          "valkey",
          "vault",
          "yugabyte");

  private SampleRuns() {}

  /** One trial for each median. */
  static Stream<SampleTrial> repeats(String store, double... p50Ms) {
    return IntStream.range(0, p50Ms.length)
        .mapToObj(i -> new SampleTrial(store, p50Ms[i]).number(i + 1));
  }

  static RunResult of(List<Stream<SampleTrial>> stores) {
    return SampleTrial.run(stores.stream().flatMap(trials -> trials).toArray(SampleTrial[]::new));
  }

  /** Each store is 1.4 times as slow as the one before, and each rate 1.5 times as slow again. */
  static RunResult grid(int stores, int trials, int rates) {
    List<SampleTrial> all = new ArrayList<>();
    for (int i = 0; i < stores * trials * rates; i++) {
      int store = i % stores;
      int trial = i / stores % trials;
      int rate = i / stores / trials;
      double p50Ms = 0.15 * Math.pow(1.4, store) * Math.pow(1.5, rate) * (1 + 0.03 * (trial % 5));
      all.add(
          new SampleTrial(STORES.get(store), p50Ms)
              .killed(store == 3 ? (long) trial : 0L)
              .rate(500.0 * (rate + 1))
              .number(trial + 1)
              .heldBackBy(store % 2 == 0 ? "disk syncs" : null)
              .warned(
                  "shared-machine",
                  "The harness and the nodes used " + (150 + i) + "% of 2 cores."));
    }
    return SampleTrial.run(all.toArray(SampleTrial[]::new));
  }

  /** Two joined runs with a gate, in which redis holds 8,000/s and sqlite at least 2,000/s. */
  static RunResult searched() {
    List<Capacity> searches = new ArrayList<>();
    List<SampleTrial> trials = new ArrayList<>();
    for (int trial = 1; trial <= 3; trial++) {
      searches.add(search("redis", trial, Capacity.Finding.FOUND, 7_800 + 100 * trial));
      searches.add(search("sqlite", trial, Capacity.Finding.AT_LEAST, 1_900 + 50 * trial));
      trials.add(
          new SampleTrial("redis", 1).asked(Rate.FIND).rate(7_800.0 + 100 * trial).number(trial));
      trials.add(
          new SampleTrial("sqlite", 1.1).asked(Rate.FIND).rate(1_900.0 + 50 * trial).number(trial));
    }
    RunResult any = SampleTrial.run();
    List<Origin> origins =
        Stream.of(7, 8)
            .map(
                seed ->
                    new Origin(
                        "seed-" + seed,
                        any.started(),
                        "0.1.0",
                        Map.of("seed", seed),
                        any.environment()))
            .toList();
    return SampleTrial.run(
        "capacity",
        Status.COMPLETE,
        List.of(),
        origins,
        searches,
        GateReportTest.GATE,
        trials.toArray(SampleTrial[]::new));
  }

  static Capacity search(String store, int trial, Capacity.Finding finding, double rate) {
    List<Capacity.Step> steps =
        List.of(
            new Capacity.Step(null, false, Capacity.Outcome.HELD, 0.5, 1.5 * rate, "a"),
            new Capacity.Step(rate / 2, false, Capacity.Outcome.HELD, 1.5, rate / 2, "b"),
            new Capacity.Step(
                1.5 * rate, false, Capacity.Outcome.OVERLOADED, null, 1.25 * rate, "c"),
            new Capacity.Step(1.05 * rate, false, Capacity.Outcome.MISSED, 9.0, 1.05 * rate, "d"),
            new Capacity.Step(rate, true, Capacity.Outcome.HELD, 4.0, rate, "e"));
    return new Capacity(
        store, null, "ycsb-a", trial, 5, finding, rate, 1.05 * rate, "It held.", steps);
  }
}
