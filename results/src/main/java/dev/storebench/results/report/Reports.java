package dev.storebench.results.report;

import static dev.storebench.results.folder.WholeFile.replace;

import dev.storebench.results.analysis.ResultJson;
import dev.storebench.results.analysis.SideBySide;
import dev.storebench.results.model.RunResult;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Writes the files that present a run. */
public final class Reports {
  private Reports() {}

  /**
   * Writes result.json, report.html, summary.md, junit.xml, summary.csv and timeline.csv into a
   * folder that exists. Each replaces its former self in one step, so a reader never finds half a
   * file.
   *
   * @throws UncheckedIOException if a file cannot be written
   */
  public static void write(RunResult run, Path folder) {
    Trials trials = new Trials(run);
    // A long run's timeline takes about as long as all the other files (LongRunBenchmark).
    SideBySide.run(
        () -> writeAllButTimeline(run, trials, folder),
        () -> replace(folder.resolve("timeline.csv"), out -> TimelineCsv.write(trials, out)));
  }

  private static void writeAllButTimeline(RunResult run, Trials trials, Path folder) {
    ResultJson.write(run, folder);
    replace(folder.resolve("report.html"), out -> HtmlReport.write(run, out));
    replace(folder.resolve("summary.md"), out -> out.write(MarkdownSummary.of(run, trials)));
    replace(folder.resolve("junit.xml"), out -> JunitXml.write(run, trials, out));
    replace(folder.resolve("summary.csv"), out -> SummaryCsv.write(trials, out));
  }
}
