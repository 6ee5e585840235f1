package dev.storebench.benchmarks.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.benchmarks.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One real {@code ./storebench run}, read from its {@code result.json}. */
record Ours(Timing timing, List<String> flags) {
  Ours with(String... more) {
    return new Ours(timing, Stream.concat(flags.stream(), Stream.of(more)).toList());
  }

  /** A closed loop. Its latencies are service times, and every request must be ok. */
  Sample closed() throws IOException, InterruptedException {
    try (Scratch run = Scratch.create()) {
      JsonNode trial = allOk(finish(command(run, timing).start(), run));
      return sample(trial, trial.path("latencyMs"), Double.NaN);
    }
  }

  /** An open loop, which may fall behind. Its latencies are those of reads, as YCSB's are. */
  Sample open() throws IOException, InterruptedException {
    try (Scratch run = Scratch.create()) {
      JsonNode trial = finish(command(run, timing).start(), run);
      return sample(trial, trial.at("/operations/read/latencyMs"), Double.NaN);
    }
  }

  /** A run of {@code noop} with the agent that counts bytes. */
  Sample allocating() throws IOException, InterruptedException {
    try (Scratch run = Scratch.create()) {
      ProcessBuilder command =
          command(run, timing.lasting(timing.seconds() + AllocationAgent.MARGIN_SECONDS));
      command
          .environment()
          .put("JAVA_TOOL_OPTIONS", AllocationAgent.option(timing.seconds(), run.path()));
      JsonNode trial = allOk(finish(command.start(), run));
      return sample(trial, trial.path("latencyMs"), AllocationAgent.bytesPerSecond(run.path()));
    }
  }

  /** The peaks of both JVMs, added up, from the start to the written report. */
  double peakMegabytes() throws IOException, InterruptedException {
    try (Scratch run = Scratch.create()) {
      Process process = command(run, timing).start();
      double megabytes = PeakMemory.megabytesUntilEnd(process);
      allOk(finish(process, run));
      return megabytes;
    }
  }

  private ProcessBuilder command(Scratch run, Timing times) {
    List<String> command = new ArrayList<>(List.of("./storebench", "run", "--out=" + run.path()));
    command.add("--warmup=" + times.warmupSeconds() + "s");
    command.add("--duration=" + times.seconds() + "s");
    command.addAll(flags);
    return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log(run).toFile());
  }

  /** A trial that was too late to be valid exits with 3, and still has its figures. */
  private JsonNode finish(Process process, Scratch run) throws IOException, InterruptedException {
    int exitCode = process.waitFor();
    Path result = run.path().resolve("result.json");
    if (Files.exists(result)) {
      JsonNode trial = new ObjectMapper().readTree(result.toFile()).at("/trials/0");
      if (trial.path("status").asText().equals("complete")) {
        return trial;
      }
    }
    throw new IOException(
        "storebench run "
            + flags
            + " exited with "
            + exitCode
            + ":\n"
            + Files.readString(log(run)));
  }

  private static Path log(Scratch run) {
    return run.path().resolve("terminal.log");
  }

  private JsonNode allOk(JsonNode trial) throws IOException {
    JsonNode requests = trial.path("requests");
    if (requests.path("ok").asLong() != requests.path("scheduled").asLong()) {
      throw new IOException("Not all requests of " + flags + " were ok: " + trial.path("errors"));
    }
    return trial;
  }

  private static Sample sample(JsonNode trial, JsonNode latencyMs, double bytesPerSecond) {
    // Both of storebench's JVMs, and no server.
    List<Double> cores = new ArrayList<>();
    for (JsonNode user : trial.at("/resources/users")) {
      if (user.path("name").asText().matches("harness.*|.* with the load")) {
        cores.add(user.at("/usage/cpuCores").asDouble(Double.NaN));
      }
    }
    return new Sample(
        trial.path("throughput").asDouble(),
        cores.stream().reduce(Double::sum).orElse(Double.NaN),
        bytesPerSecond,
        latencyMs.path("p50").asDouble(Double.POSITIVE_INFINITY) * 1000,
        latencyMs.path("p99").asDouble(Double.POSITIVE_INFINITY) * 1000);
  }
}
