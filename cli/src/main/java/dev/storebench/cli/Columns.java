package dev.storebench.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Rows of text, indented, with their cells lined up. */
final class Columns {
  private final List<List<String>> rows = new ArrayList<>();

  /** Every row has as many cells as the first. */
  void add(String... cells) {
    rows.add(List.of(cells));
  }

  /** Prints nothing when there is no row. */
  void print(String heading, PrintWriter out) {
    if (rows.isEmpty()) {
      return;
    }
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int cell = 0; cell < widths.length; cell++) {
        widths[cell] = Math.max(widths[cell], row.get(cell).length());
      }
    }
    out.println(heading);
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int cell = 0; cell < widths.length; cell++) {
        String text = row.get(cell);
        line.append("  ").append(text).append(" ".repeat(widths[cell] - text.length()));
      }
      out.println(line.toString().stripTrailing());
    }
    out.println();
  }
}
