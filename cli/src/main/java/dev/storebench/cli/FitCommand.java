package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.workloads.Reading;
import dev.storebench.workloads.fit.Closeness;
import dev.storebench.workloads.fit.Fit;
import dev.storebench.workloads.trace.Trace;
import dev.storebench.workloads.trace.TraceReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description =
        "Write a workload with a trace's mix, skew, sizes and rate, and none of its keys. Never"
            + " overwrites a file.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  storebench fit requests.csv",
      "  storebench fit cluster52.0.zst --rows 50m --out cache.yaml"
    })
final class FitCommand implements Runnable {
  @Parameters(paramLabel = "TRACE", description = "A CSV file, or one in Twitter's format.")
  Path trace = Path.of("");

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The workload's file. Default: the trace's name with .yaml, in this folder.")
  @Nullable Path out;

  @Option(names = "--rows", paramLabel = "COUNT", description = "Read only the first rows.")
  @Nullable String rows;

  private final Shell shell;

  FitCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    Path file = out == null ? Path.of(TraceReader.name(trace) + ".yaml") : out;
    // Reading a trace may take minutes, so what can be refused at once is.
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new InputException(Place.of(file), "this already exists. Name a new file with --out.");
    }
    if (!file.toString().matches("(?is).*\\.ya?ml")) {
      throw new InputException(Place.of(file), "a workload's name must end in .yaml.");
    }
    List<Value> keys = new ArrayList<>();
    keys.add(Value.text("trace", Place.of("TRACE"), trace.toString()));
    if (rows != null) {
      keys.add(Value.text("rows", Place.of("--rows"), rows));
    }
    Reading reading = TraceReader.read(Value.block("workload", Place.of("TRACE"), keys));
    reading.warnings().forEach(shell::warn);
    Fit fit = Fit.of((Trace) reading.workload());
    InitCommand.create(file, fit.yaml());

    PrintWriter said = shell.out();
    said.println("Read " + reading.workload().summary() + ".");
    said.println();
    Columns table = new Columns();
    for (Closeness closeness : fit.closeness()) {
      table.add(closeness.aspect(), closeness.flaws().isEmpty() ? "close" : "POOR");
      closeness.figures().forEach(figure -> table.add("", figure));
      closeness.flaws().forEach(flaw -> table.add("", flaw));
    }
    table.print("Fit", said);
    said.println("Wrote " + file + ". To run it: storebench run --store sqlite --workload " + file);
  }
}
