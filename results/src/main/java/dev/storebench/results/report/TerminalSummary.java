package dev.storebench.results.report;

import dev.storebench.results.model.Gate;
import dev.storebench.results.model.RunResult;
import java.util.ArrayList;
import java.util.List;

/** A run's results as plain text for a terminal. */
public final class TerminalSummary {
  static final int COLUMNS = 100;
  private static final String INDENT = "  ";

  private final List<String> lines = new ArrayList<>();

  private TerminalSummary() {}

  /**
   * Lines of at most 100 columns, each ended by a line feed and free of other control characters.
   * What went wrong comes last, where the eye lands.
   */
  public static String of(RunResult run) {
    Summary summary = Summary.of(run);
    TerminalSummary text = new TerminalSummary();
    text.paragraph(
        "", summary.load().isEmpty() ? summary.name() : summary.name() + ": " + summary.load());
    text.table(summary.comparison());
    text.table(summary.recovery());
    text.table(summary.losses());
    summary.findings().forEach(text::finding);
    text.list("Warning: ", summary.warnings());
    text.list("", summary.notices());
    text.alerts(summary.alerts());
    return String.join("\n", text.lines) + "\n";
  }

  /** A run against its baseline, in the same form: what differs, the checks, and the verdict. */
  public static String of(Gate gate) {
    TerminalSummary text = new TerminalSummary();
    text.differences("Differences from " + gate.baseline(), gate.differences());
    text.table(GateTable.of(gate, store -> new Label(store, 0, "", "")));
    text.alerts(GateTable.regressions(gate));
    text.list("", List.of(GateTable.outcome(gate)));
    return String.join("\n", text.lines).stripLeading() + "\n";
  }

  private void differences(String title, List<String> differences) {
    if (!differences.isEmpty()) {
      list("", List.of(title + ":"));
      differences.forEach(difference -> paragraph("- ", difference));
    }
  }

  private void table(Table table) {
    if (!table.isEmpty()) {
      lines.add("");
      lines.addAll(TerminalTable.lines(table, COLUMNS));
      lines.add("");
      paragraph("", String.join(" ", table.notes()));
    }
  }

  private void finding(Finding finding) {
    lines.add("");
    paragraph("", finding.label().text());
    finding.paragraphs().forEach(paragraph -> paragraph(INDENT, paragraph));
    if (!finding.caveats().isEmpty()) {
      paragraph(INDENT, String.join(" ", finding.caveats()));
    }
  }

  private void list(String lead, List<String> items) {
    if (!items.isEmpty()) {
      lines.add("");
      items.forEach(item -> paragraph(lead, item));
    }
  }

  /** A cause may end in a server's log, whose lines stay apart. */
  private void alerts(List<String> alerts) {
    list("! ", alerts.stream().flatMap(String::lines).toList());
  }

  /** Wrapped text, hanging under the end of its lead. */
  private void paragraph(String lead, String text) {
    String prefix = lead;
    for (String line : TerminalText.wrap(text, COLUMNS - lead.length())) {
      lines.add(prefix + line);
      prefix = " ".repeat(lead.length());
    }
  }
}
