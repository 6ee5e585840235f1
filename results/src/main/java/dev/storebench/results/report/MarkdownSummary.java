package dev.storebench.results.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** summary.md, in GitHub's Markdown. */
final class MarkdownSummary {
  /** Markup anywhere in a line, and what would make its start a list item. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*_\\[\\]<>|~&#$]|^[-+]|(?<=^\\d{1,9})[.)](?= )");

  private MarkdownSummary() {}

  static String of(Summary summary) {
    List<String> blocks = new ArrayList<>();
    blocks.add("# " + text(summary.name()));
    blocks.add(text(summary.load()));
    summary.alerts().forEach(alert -> blocks.add("> **" + text(alert) + "**"));
    summary.notices().forEach(notice -> blocks.add(text(notice)));
    table(blocks, "Comparison", summary.comparison());
    table(blocks, "Recovery", summary.recovery());
    table(blocks, "Lost and stale data", summary.losses());
    section(blocks, "Warnings", summary.warnings().stream().map(warning -> "- " + text(warning)));
    section(blocks, "Findings", summary.findings().stream().map(MarkdownSummary::finding));
    blocks.removeIf(String::isEmpty);
    return String.join("\n\n", blocks) + "\n";
  }

  private static String finding(Finding finding) {
    return Stream.concat(finding.paragraphs().stream(), finding.caveats().stream())
        .map(paragraph -> "\n  - " + text(paragraph))
        .collect(Collectors.joining("", "- **" + text(finding.label().text()) + "**", ""));
  }

  private static void table(List<String> blocks, String title, Table table) {
    if (table.isEmpty()) {
      return;
    }
    List<String> lines = new ArrayList<>();
    lines.add(row(Table.LABELS, table.headings().stream().map(Table.Heading::text)));
    lines.add(
        row(":--", table.headings().stream().map(heading -> heading.figure() ? "--:" : ":--")));
    for (Table.Row row : table.rows()) {
      lines.add(row(text(row.label().text()), row.cells().stream().map(MarkdownSummary::cell)));
    }
    section(blocks, title, lines.stream());
    blocks.add(text(String.join(" ", table.notes())));
  }

  private static void section(List<String> blocks, String title, Stream<String> lines) {
    String body = lines.collect(Collectors.joining("\n"));
    if (!body.isEmpty()) {
      blocks.add("## " + title);
      blocks.add(body);
    }
  }

  private static String row(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String cell(Cell cell) {
    return cell.tone() == Cell.Tone.BAD ? "**" + text(cell.text()) + "**" : text(cell.text());
  }

  private static String text(String text) {
    return MARKUP.matcher(TerminalText.inert(text).strip()).replaceAll("\\\\$0");
  }
}
