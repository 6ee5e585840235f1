package dev.storebench.cli;

import dev.storebench.config.Criteria;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.report.Reports;
import dev.storebench.results.report.TerminalSummary;

/** The last step of {@code run} and all of {@code report}: from raw record to reports. */
final class Publication {
  private Publication() {}

  /** Writes the reports, prints the summary, and returns the run's exit code. */
  static int publish(RunFolder folder, Criteria criteria, Shell shell) {
    RunResult result = Analysis.of(folder, criteria);
    shell.out().print(TerminalSummary.of(result));
    shell.out().flush();
    Reports.write(result, folder.path());
    shell.out().println();
    shell.out().println("Report: " + folder.path().resolve("report.html"));
    return result.exitCode();
  }
}
