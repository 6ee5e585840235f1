package dev.storebench.engine.plan;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.engine.load.Arrivals;
import dev.storebench.engine.load.Dispatch;
import dev.storebench.engine.load.Pacing;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The suite keys that say how much is asked, how fast and for how long, with their defaults. */
record Load(
    long records,
    boolean keep,
    List<Rate> rates,
    @Nullable Shape shape,
    Arrivals arrivals,
    Dispatch dispatch,
    int connections,
    int maxInFlight,
    Duration warmup,
    Duration duration,
    Duration timeout,
    int trials,
    long seed) {
  private static final long MOST_RECORDS = 1_000_000_000_000L;
  private static final int MOST_IN_FLIGHT = 10_000;
  private static final int LONGEST_PIPELINE = 1_000;
  private static final int MOST_TRIALS = 1_000;
  static final Duration LONGEST = Duration.ofDays(7);

  static Load read(Section suite) {
    Duration duration =
        suite
            .get("duration")
            .map(value -> value.duration(Duration.ofMillis(100), LONGEST))
            .orElse(Duration.ofSeconds(30));
    int maxInFlight = (int) count(suite, "max-in-flight", MOST_IN_FLIGHT, 1024);
    int connections = (int) count(suite, "connections", MOST_IN_FLIGHT, Math.min(16, maxInFlight));
    int pipeline = (int) count(suite, "pipeline", LONGEST_PIPELINE, 1);
    int inPipelines = connections * pipeline;
    String held = connections + " connections" + (pipeline == 1 ? "" : " times " + pipeline);
    if (inPipelines > MOST_IN_FLIGHT) {
      throw suite
          .get("pipeline")
          .orElseThrow()
          .invalid("the " + held + " are over 10,000 requests in flight. Lower one of the two");
    }
    if (inPipelines > maxInFlight && suite.get("max-in-flight").isPresent()) {
      throw suite.get("max-in-flight").get().invalid("it must be at least the " + held);
    }
    Optional<ShapeReader> reader =
        suite.get("shape").map(value -> new ShapeReader(value, duration));
    Shape shape = reader.map(ShapeReader::shape).orElse(null);
    return new Load(
        records(suite),
        suite.get("keep").map(Value::truth).orElse(false),
        shape == null
            ? suite.get("rate").map(list -> Rate.readAll(list, duration)).orElse(List.of(Rate.MAX))
            : reader.orElseThrow().rates(shape, suite.get("rate")),
        shape,
        suite.get("arrivals").map(value -> value.choice(Arrivals.class)).orElse(Arrivals.POISSON),
        new Dispatch(
            suite.get("pacing").map(value -> value.choice(Pacing.class)).orElse(Pacing.SLEEP),
            pipeline),
        connections,
        Math.max(inPipelines, maxInFlight),
        suite
            .get("warmup")
            .map(value -> value.duration(Duration.ZERO, LONGEST))
            .orElse(Duration.ofSeconds(10)),
        duration,
        suite
            .get("timeout")
            .map(value -> value.duration(Duration.ofMillis(1), Duration.ofSeconds(60)))
            .orElse(Duration.ofSeconds(1)),
        (int) count(suite, "trials", MOST_TRIALS, 1),
        seed(suite));
  }

  static long records(Section suite) {
    return count(suite, "records", MOST_RECORDS, 100_000);
  }

  static long seed(Section suite) {
    return suite.get("seed").map(value -> value.count(0, Long.MAX_VALUE)).orElse(1L);
  }

  /** How often each store's capacity is searched for. A share alone needs it once. */
  int searches() {
    if (rates.contains(Rate.FIND)) {
      return trials;
    }
    return rates.stream().anyMatch(Rate::needsCapacity) ? 1 : 0;
  }

  /** Refuses to spin in the JVM whose CPU time is a store's figure. */
  void checkPacing(Section suite, String store, Hosting hosting) {
    if (dispatch.pacing() == Pacing.SPIN && hosting == Hosting.IN_PROCESS) {
      throw suite
          .require("pacing", "sleep")
          .error(
              store
                  + " runs in the load's JVM, so spinning would count as its CPU. Write sleep, or"
                  + " leave that store out.");
    }
  }

  Map<String, Object> toTree() {
    List<Object> written = rates.stream().map(Rate::toTree).toList();
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("records", records);
    tree.put("keep", keep);
    tree.put("rate", written.size() == 1 ? written.get(0) : written);
    if (shape != null) {
      tree.put("shape", shape.toTree());
    }
    tree.put("arrivals", Names.of(arrivals));
    tree.put("pacing", Names.of(dispatch.pacing()));
    tree.put("connections", connections);
    tree.put("pipeline", dispatch.pipeline());
    tree.put("max-in-flight", maxInFlight);
    tree.put("warmup", Units.format(warmup));
    tree.put("duration", Units.format(duration));
    tree.put("timeout", Units.format(timeout));
    tree.put("trials", trials);
    tree.put("seed", seed);
    return tree;
  }

  private static long count(Section suite, String key, long most, long otherwise) {
    return suite.get(key).map(value -> value.count(1, most)).orElse(otherwise);
  }
}
