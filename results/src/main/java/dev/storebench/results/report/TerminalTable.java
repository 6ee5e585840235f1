package dev.storebench.results.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lays out a table in fixed columns. Those that do not fit continue below, under the labels. */
final class TerminalTable {
  private static final int WIDEST_CELL = 38;
  private static final int LONGEST_UNBROKEN = 11;
  private static final String GAP = "  ";

  /** The lines of a heading, then those of each cell below it. */
  private record Strip(List<List<String>> cells, int width, boolean figure) {
    static Strip of(String heading, List<String> texts, boolean figure) {
      List<List<String>> cells = new ArrayList<>();
      texts.forEach(text -> cells.add(TerminalText.wrap(text, WIDEST_CELL)));
      int width =
          Math.max(widest(cells), heading.length() <= LONGEST_UNBROKEN ? heading.length() : 0);
      for (String word : heading.split(" ", -1)) {
        width = Math.max(width, word.length());
      }
      while (TerminalText.wrap(heading, width).size() > 2) {
        width++;
      }
      cells.add(0, TerminalText.wrap(heading, width));
      return new Strip(cells, width, figure);
    }

    private static int widest(List<List<String>> cells) {
      return cells.stream().flatMap(List::stream).mapToInt(TerminalText::width).max().orElse(0);
    }

    String line(int row, int line) {
      List<String> lines = cells.get(row);
      String text = line >= 0 && line < lines.size() ? lines.get(line) : "";
      String padding = " ".repeat(width - TerminalText.width(text));
      return figure ? padding + text : text + padding;
    }
  }

  private TerminalTable() {}

  static List<String> lines(Table table, int columns) {
    List<String> names = table.rows().stream().map(row -> row.label().text()).toList();
    Strip labels = Strip.of(table.labels(), names, false);
    List<String> lines = new ArrayList<>();
    List<Strip> block = new ArrayList<>(List.of(labels));
    List<Strip> strips = strips(table);
    for (int i = 0; i < strips.size(); i++) {
      int family = width(strips.subList(i, endOfFamily(table, i)));
      boolean fitsAlone = labels.width() + GAP.length() + family <= columns;
      int needed = fitsAlone ? family : strips.get(i).width();
      if (width(block) + GAP.length() + needed > columns) {
        print(table, block, lines);
        lines.add("");
        block = new ArrayList<>(List.of(labels));
      }
      block.add(strips.get(i));
    }
    print(table, block, lines);
    return lines;
  }

  /** Neighbours whose headings start alike, such as "p99 before" and "p99 after", stay together. */
  private static int endOfFamily(Table table, int start) {
    List<Table.Heading> headings = table.headings();
    String family = headings.get(start).text().replaceFirst(" .*", "") + " ";
    int end = start + 1;
    while (end < headings.size() && headings.get(end).text().startsWith(family)) {
      end++;
    }
    return end;
  }

  private static List<Strip> strips(Table table) {
    return IntStream.range(0, table.headings().size())
        .mapToObj(
            i ->
                Strip.of(
                    table.headings().get(i).text(),
                    table.rows().stream().map(row -> row.cells().get(i).whole()).toList(),
                    table.headings().get(i).figure()))
        .toList();
  }

  private static int width(List<Strip> block) {
    return block.stream().mapToInt(strip -> strip.width() + GAP.length()).sum() - GAP.length();
  }

  private static void print(Table table, List<Strip> block, List<String> lines) {
    printRow(block, 0, lines);
    lines.add("-".repeat(width(block)));
    for (int row = 1; row < block.get(0).cells().size(); row++) {
      String section = table.rows().get(row - 1).section();
      if (!section.isEmpty()) {
        lines.addAll(TerminalText.wrap("[" + section + "]", TerminalSummary.COLUMNS));
      }
      printRow(block, row, lines);
    }
  }

  private static void printRow(List<Strip> block, int row, List<String> lines) {
    int height = block.stream().mapToInt(strip -> strip.cells().get(row).size()).max().orElse(1);
    for (int line = 0; line < height; line++) {
      List<String> parts = new ArrayList<>();
      for (Strip strip : block) {
        // Headings stand on the rule; cells hang from the top of their row.
        int drop = row == 0 ? height - strip.cells().get(0).size() : 0;
        parts.add(strip.line(row, line - drop));
      }
      lines.add(String.join(GAP, parts).stripTrailing());
    }
  }
}
