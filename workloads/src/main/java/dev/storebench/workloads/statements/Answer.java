package dev.storebench.workloads.statements;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an operation returned: the rows of all its statements that have no name. A row of nothing
 * but nulls is left out, since SQL gives one for the sum of no rows, where other stores give none.
 */
public record Answer(List<List<@Nullable Object>> rows) {
  /** Each row as text that equal rows share. */
  public List<String> lines(boolean inOrder) {
    Stream<String> lines = rows.stream().map(Cells::text);
    return (inOrder ? lines : lines.sorted()).toList();
  }

  /** How two answers' {@link #lines} differ, as a clause about this one. Empty if they do not. */
  public static Optional<String> difference(List<String> these, String other, List<String> those) {
    int row = 0;
    while (row < these.size() && row < those.size() && these.get(row).equals(those.get(row))) {
      row++;
    }
    if (row == these.size() && row == those.size()) {
      return Optional.empty();
    }
    return Optional.of("%s, where %s gave %s".formatted(at(these, row), other, at(those, row)));
  }

  private static String at(List<String> lines, int row) {
    String count = lines.size() + (lines.size() == 1 ? " row" : " rows");
    if (row == lines.size()) {
      return count;
    }
    String line = lines.get(row);
    return "%s with %s"
        .formatted(count, line.length() > 200 ? line.substring(0, 200) + "..." : line);
  }
}
