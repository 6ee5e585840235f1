package dev.storebench.benchmarks.peers;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.benchmarks.bare.Stock;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Unpipelined redis-benchmark, on records that the adapter loaded. */
record RedisBenchmark(Timing timing, String url, int connections) {
  /** One command, since redis-benchmark cannot mix them. */
  enum Command {
    HGETALL("read", List.of()),
    HSET("update", List.of("field0", "x".repeat(100)));

    private final String operation;

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> rest;

    Command(String operation, List<String> rest) {
      this.operation = operation;
      this.rest = rest;
    }

    /** Keys as redis-benchmark draws them: uniform, with twelve digits. */
    String workload() {
      return "{keys: {distribution: uniform, order: ordered, padding: 12}, mix: {%s: 1}}"
          .formatted(operation);
    }
  }

  private static final int FIRST_REQUESTS_A_SECOND = 20_000;

  Sample run(Command command) throws Exception {
    try (Stock stock = Stock.load("redis", url, command.workload(), connections)) {
      Bytes first = new Bytes();
      stock.data().key(0, first);
      if (!first.toString().equals("user000000000000")) {
        throw new IllegalStateException("redis-benchmark would miss keys such as " + first);
      }
      String key = stock.target().namespace() + ":user__rand_int__";
      // It takes a count and no duration, so the warm-up also finds the count.
      double guess = perSecond(command, key, FIRST_REQUESTS_A_SECOND * timing.warmupSeconds());
      double perSecond = perSecond(command, key, (int) (guess * timing.seconds()));
      return new Sample(perSecond, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
  }

  private double perSecond(Command command, String key, int requests)
      throws IOException, InterruptedException {
    URI server = URI.create(url);
    List<String> line = new ArrayList<>(List.of("redis-benchmark", "--csv", "-P", "1"));
    line.addAll(List.of("-h", server.getHost(), "-p", Integer.toString(server.getPort())));
    line.addAll(List.of("-c", Integer.toString(connections), "-n", Integer.toString(requests)));
    line.addAll(List.of("-r", Integer.toString(Stock.RECORDS), command.name(), key));
    line.addAll(command.rest);
    return Double.parseDouble(Program.lastLine(line).replace("\"", "").split(",", -1)[1]);
  }
}
