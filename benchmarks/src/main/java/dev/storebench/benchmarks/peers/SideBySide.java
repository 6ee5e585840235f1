package dev.storebench.benchmarks.peers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the rows, and prints each one's lines of a Markdown table as it ends. */
@Command(
    name = "benchmarks/side-by-side",
    description = "Exits with 1 if a target is missed, and with 3 if a row could not be measured.")
public final class SideBySide implements Callable<Integer> {
  @Parameters(paramLabel = "ROW", description = "Default: all of ${COMPLETION-CANDIDATES}.")
  private @Nullable List<Row> rows;

  @Option(names = "--rounds", description = "Runs of each side. Default: 1 to 3, by the row.")
  private @Nullable Integer rounds;

  @Option(names = "--warmup", description = "Seconds before each run. Default: 2 to 8, by the row.")
  private @Nullable Integer warmup;

  @Option(
      names = "--seconds",
      defaultValue = "3",
      description = "Measured in each run. Default: 3.")
  private int seconds;

  @Option(names = "--help", usageHelp = true, description = "Shows this.")
  boolean help;

  private SideBySide() {}

  public static void main(String[] arguments) {
    // Servers and runs must not outlive a Ctrl-C.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    System.exit(new CommandLine(new SideBySide()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (!Files.isExecutable(Path.of("storebench"))) {
      System.err.println("Run this in the project's root.");
      return 2;
    }
    if (seconds < 1 || (rounds != null && rounds < 1) || (warmup != null && warmup < 1)) {
      System.err.println("--rounds, --warmup and --seconds must be at least 1.");
      return 2;
    }
    System.out.println(Line.HEAD);
    int exitCode = 0;
    for (Row row : rows == null ? List.of(Row.values()) : rows) {
      exitCode = Math.max(exitCode, run(row));
    }
    return exitCode;
  }

  private int run(Row row) throws InterruptedException {
    Timing timing =
        new Timing(
            Objects.requireNonNullElse(rounds, row.rounds),
            Objects.requireNonNullElse(warmup, row.warmupSeconds),
            seconds);
    try {
      List<Line> lines = row.measure(timing);
      lines.forEach(line -> System.out.println(line.markdown()));
      return lines.stream().anyMatch(Line::missed) ? 1 : 0;
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      System.err.println("The row " + row + " could not be measured: " + e);
      return 3;
    }
  }
}
