package dev.storebench.results.compare;

import dev.storebench.config.Rate;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.model.Baseline;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Gate;
import dev.storebench.results.model.Group;
import dev.storebench.results.model.Origin;
import dev.storebench.results.model.Reference;
import dev.storebench.results.model.Spread;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Groups with chosen values, and no trials behind them. */
final class MadeGroups {
  private MadeGroups() {}

  /** Its p99 and p50 are the values, and its throughput is steady. */
  static Group latency(String store, Double... millis) {
    Spread values = Spreads.estimated(Arrays.asList(millis), Figure.P99);
    Spread steady = Spreads.estimated(Collections.nCopies(millis.length, 100.0), Figure.THROUGHPUT);
    return new Group(
        store,
        null,
        "w",
        Rate.fixed(100),
        millis.length,
        0,
        values,
        values,
        steady,
        null,
        null,
        false,
        null,
        null,
        null,
        null,
        0);
  }

  static Group capacity(String store, boolean atLeast, Double... rates) {
    return searched(store, Rate.FIND, 10, atLeast, rates);
  }

  /** The values stand for each of its figures. */
  static Group searched(String store, Rate asked, double sloMs, boolean atLeast, Double... rates) {
    Spread values = Spreads.estimated(Arrays.asList(rates), Figure.CAPACITY);
    return new Group(
        store,
        null,
        "w",
        asked,
        rates.length,
        0,
        values,
        values,
        values,
        null,
        values,
        atLeast,
        sloMs,
        null,
        null,
        null,
        0);
  }

  /** Log-normal values around a median. */
  static Double[] noisy(Random random, int trials, double median, double sigma) {
    return Stream.generate(() -> median * Math.exp(sigma * random.nextGaussian()))
        .limit(trials)
        .toArray(Double[]::new);
  }

  static Gate gate(double tolerance, Group before, Group after) {
    return new Regressions(new Baseline(run("old", before), tolerance)).of(run("new", after));
  }

  static Reference run(String label, Group... groups) {
    Origin origin =
        new Origin(label, Instant.EPOCH, "1", Map.of(), new Environment("os", "x", 2, 1, "17"));
    return new Reference(origin, Map.of(), List.of(groups));
  }
}
