package dev.storebench.benchmarks.peers;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.benchmarks.Scratch;
import dev.storebench.benchmarks.bare.Stock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The rows on real stores, each a closed loop on fresh records. */
record StoreRows(Timing timing) {
  private static final int CONNECTIONS = 4;
  private static final String BARE = "bare loop";

  /** By URL the adapter would wait for the journal. These hold for the bare loop too. */
  private static final String MONGO_OPTIONS =
      "/?w=1&journal=false&retryReads=false&retryWrites=false";

  List<Line> embedded(String type) throws Exception {
    Ours storebench = ours("{type: " + type + ", durability: none}", "ycsb-a", 1);
    List<List<Sample>> runs =
        timing.alternate(
            List.of(
                () -> BareLoop.embedded(timing, type),
                storebench::closed,
                () -> Jmh.embedded(timing, type)));
    List<Sample> ours = runs.get(1);
    List<Sample> jmh = runs.get(2);
    List<Line> lines = new ArrayList<>(besideBare(type, ours, runs.get(0)));
    lines.add(Line.of(type + ", requests/s", Sample::perSecond, ours, "JMH", jmh, Target.NONE));
    lines.add(Line.of("its p50, microseconds", Sample::p50Micros, ours, "JMH", jmh, Target.NONE));
    lines.add(Line.of("its p99, microseconds", Sample::p99Micros, ours, "JMH", jmh, Target.NONE));
    return lines;
  }

  List<Line> server(String type) throws Exception {
    try (Scratch folder = Scratch.create();
        Nodes nodes = start(type, folder)) {
      String url = nodes.deployment().url() + (type.equals("mongodb") ? MONGO_OPTIONS : "");
      List<List<Sample>> runs =
          timing.alternate(
              List.of(
                  ours(url, "ycsb-a", CONNECTIONS)::closed,
                  () -> BareLoop.onServer(timing, type, url, CONNECTIONS)));
      return besideBare(type, runs.get(0), runs.get(1));
    }
  }

  List<Line> redisBenchmark() throws Exception {
    try (Scratch folder = Scratch.create();
        Nodes nodes = start("redis", folder)) {
      String url = nodes.deployment().url();
      RedisBenchmark peer = new RedisBenchmark(timing, url, CONNECTIONS);
      List<Line> lines = new ArrayList<>();
      for (RedisBenchmark.Command command : RedisBenchmark.Command.values()) {
        List<List<Sample>> runs =
            timing.alternate(
                List.of(
                    ours(url, command.workload(), CONNECTIONS)::closed, () -> peer.run(command)));
        lines.add(
            Line.of(
                "redis `" + command + "`, requests/s",
                Sample::perSecond,
                runs.get(0),
                "redis-benchmark",
                runs.get(1),
                Target.NONE));
      }
      return lines;
    }
  }

  private Ours ours(String store, String workload, int connections) {
    return new Ours(timing, List.of("--store=" + store, "--workload=" + workload))
        .with("--records=" + Stock.RECORDS, "--connections=" + connections, "--timeout=10s");
  }

  private static Nodes start(String type, Scratch folder) throws IOException, InterruptedException {
    Recipe recipe = Stock.adapterOf(type).recipe().orElseThrow();
    return Nodes.start(recipe, Stock.hosted(type), folder.path());
  }

  private static List<Line> besideBare(String type, List<Sample> ours, List<Sample> bare) {
    String cpu = "its client CPU a request, microseconds";
    return List.of(
        Line.of(type + ", requests/s", Sample::perSecond, ours, BARE, bare, Target.atLeast(0.95)),
        Line.of(cpu, Sample::cpuMicrosPerRequest, ours, BARE, bare, Target.atMost(1.05)));
  }
}
