package dev.storebench.benchmarks.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.benchmarks.Launcher;
import dev.storebench.config.Units;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SplitMix;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.LongUnaryOperator;

/**
 * Replays a generated trace against {@code noop} through {@code ./storebench run}, and exits with 1
 * if it misses a target. The trace is written first unless DIR already holds it.
 */
public final class TraceBenchmark {
  private static final double LEAST_ROWS_A_SECOND = 1e6;
  private static final String HEAP = "-Xmx512m";
  private static final int RUNS = 3;
  private static final int RECORDED_ROWS_A_SECOND = 20_000;

  private TraceBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length != 2 || !Files.isExecutable(Path.of("storebench"))) {
      System.err.println("Run this in the project's root, with a folder and a number of rows.");
      System.exit(2);
    }
    long rows = Units.count(arguments[1]);
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Path trace = folder.resolve("rows-" + rows + ".csv");
    if (Files.notExists(trace)) {
      System.err.println("Writing " + trace + ".");
      Files.move(write(folder.resolve("unfinished"), rows), trace);
    }
    // The launcher may have to build the jar, which is no part of a run.
    Launcher.run(HEAP, "--version");
    boolean met = true;
    for (int run = 0; run < RUNS; run++) {
      met &= replay(trace, rows, Files.createTempDirectory(folder, "run-"));
    }
    System.exit(met ? 0 : 1);
  }

  private static boolean replay(Path trace, long rows, Path out)
      throws IOException, InterruptedException {
    long startNanos = System.nanoTime();
    Launcher.run(HEAP, "run", "--store=noop", "--rate=max", "--workload=" + trace, "--out=" + out);
    double wholeSeconds = (System.nanoTime() - startNanos) / 1e9;
    JsonNode trial =
        new ObjectMapper().readTree(out.resolve("result.json").toFile()).at("/trials/0");
    long ok = trial.at("/requests/ok").asLong();
    double rate = trial.get("throughput").asDouble();
    return Launcher.tell(
        ok == rows && rate > LEAST_ROWS_A_SECOND,
        String.format(
            Locale.ROOT,
            "%,d of %,d rows ok, at %,.0f a second; %,d records loaded; %.1f s in all",
            ok,
            rows,
            rate,
            trial.at("/load/records").asLong(),
            wholeSeconds));
  }

  /** Twitter's format, with 15% writes, and Zipf(0.9) over half as many keys as there are rows. */
  private static Path write(Path file, long rows) throws IOException {
    LongUnaryOperator keys = new KeyDistribution.Zipf(0.9).over(Math.max(1, rows / 2));
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long row = 0; row < rows; row++) {
        long key = SplitMix.draw(1, keys.applyAsLong(SplitMix.draw(2, row)));
        boolean writes = SplitMix.fraction(SplitMix.draw(3, row)) < 0.15;
        out.write(
            row / RECORDED_ROWS_A_SECOND
                + ",n:u:"
                + HexFormat.of().toHexDigits(key)
                + ",20,"
                + (50 + SplitMix.below(key, 450))
                + ",7,"
                + (writes ? "set,3600\n" : "get,0\n"));
      }
    }
    return file;
  }
}
