package dev.storebench.workloads.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a file's table is laid out, as its first lines show.
 *
 * @param padded whether a space may stand between a separator and a quote
 * @param loneLine of a row without separators right above a wider header, or 0
 */
record Dialect(char separator, boolean padded, long headerLine, long loneLine) {
  private static final String SEPARATORS = ",;\t|";
  private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t]*\\R");
  private static final int ROWS = 200;
  private static final int MAX_TITLE_ROWS = 20;
  private static final int WIDER_THAN_A_TITLE = 7;

  private record Row(long line, int count, List<String> cells) {}

  /** The rows that one separator makes of the first lines. */
  private record Split(char separator, boolean padded, List<Row> rows) {
    /** The commonest size, and the largest of several. */
    int usual(ToIntFunction<Row> size) {
      return rows.stream()
          .collect(Collectors.groupingBy(size::applyAsInt, Collectors.counting()))
          .entrySet()
          .stream()
          .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
          .map(Map.Entry::getKey)
          .orElse(0);
    }

    /** More for more rows of one length, then for more columns. 0 if it separates nothing. */
    long fit() {
      int columns = usual(Row::count);
      long alike = rows.stream().filter(row -> row.count() == columns).count();
      return columns < 2 ? 0 : (alike << 20) + columns;
    }
  }

  static Dialect of(Place place, String head, Collection<String> expected) {
    Split split = bestSplit(place, head);
    long header = headerLine(place, split, expected);
    boolean lone =
        split.fit() > 0
            && split.rows().stream().anyMatch(row -> row.line() == header - 1 && row.count() == 1);
    return new Dialect(split.separator(), split.padded(), header, lone ? header - 1 : 0);
  }

  /** Of a file whose first row is said to be data. No row is passed over. */
  static Dialect withoutHeader(Place place, String head) {
    Split split = bestSplit(place, head);
    long wide = headerLine(place, split, List.of());
    List<Row> above = split.rows().stream().filter(row -> row.line() < wide).toList();
    long first = above.isEmpty() ? wide : above.get(0).line();
    int columns = split.usual(Row::count);
    if (wide - first > above.size() || above.stream().anyMatch(row -> row.count() < columns)) {
      throw new InputException(
          place.atLine((int) first),
          "this row is shorter than those below, and could be a title or data. Remove a title, give data all its cells, and put a cell that holds \"%s\" in quotes."
              .formatted(split.separator()));
    }
    return new Dialect(split.separator(), split.padded(), first, 0);
  }

  private static Split bestSplit(Place place, String head) {
    Matcher declared = DECLARED.matcher(head);
    boolean isDeclared = declared.lookingAt();
    List<Split> splits =
        (isDeclared ? declared.group(1) : SEPARATORS)
            .chars()
            .mapToObj(separator -> split(head, (char) separator, isDeclared ? 2 : 1))
            .sorted(Comparator.comparingLong(Split::fit).reversed())
            .toList();
    Split best = splits.get(0);
    if (splits.size() > 1 && best.fit() > 0 && best.fit() == splits.get(1).fit()) {
      throw new InputException(
          place,
          "either \"%s\" or \"%s\" could separate the columns. Add a first line such as sep=%s"
              .formatted(best.separator(), splits.get(1).separator(), best.separator()));
    }
    return best;
  }

  private static Split split(String head, char separator, int firstLine) {
    boolean padded = head.contains(separator + " \"") || head.contains("\" " + separator);
    List<Row> rows = new ArrayList<>();
    try {
      Iterator<Cells> parsed = new Cells().parse(new StringReader(head), separator, padded);
      while (rows.size() < ROWS && parsed.hasNext()) {
        Cells cells = parsed.next();
        if (cells.width() > 0 && cells.line() >= firstLine) {
          rows.add(new Row(cells.line(), cells.count(), cells.texts()));
        }
      }
    } catch (CsvParseException e) {
      // Either this is the wrong separator, or the row is reported when it is read.
      return new Split(separator, padded, rows);
    }
    return new Split(separator, padded, rows);
  }

  /** A title is narrower than the table under it. */
  private static long headerLine(Place place, Split split, Collection<String> expected) {
    int width = split.usual(row -> row.cells().size());
    List<Row> wide =
        split.rows().stream()
            .filter(row -> row.cells().size() >= Math.min(width, WIDER_THAN_A_TITLE))
            .toList();
    if (wide.isEmpty()) {
      return 1;
    }
    Set<String> names = expected.stream().map(Sheet::plain).collect(Collectors.toSet());
    Optional<Row> named =
        split.rows().stream()
            .limit(MAX_TITLE_ROWS)
            .filter(row -> row.cells().size() >= Math.min(width, 2))
            .filter(row -> row.cells().stream().map(Sheet::plain).anyMatch(names::contains))
            .findFirst();
    if (named.isEmpty() && width == 1) {
      refuseDoubtfulTitle(place, wide);
    }
    return named.orElse(wide.get(0)).line();
  }

  private static void refuseDoubtfulTitle(Place place, List<Row> rows) {
    for (int i = 0; i < 2 && i + 2 < rows.size(); i++) {
      if (rows.get(i + 1).line() > rows.get(i).line() + 1
          && rows.get(i + 2).line() == rows.get(i + 1).line() + 1) {
        throw new InputException(
            place.atLine((int) rows.get(0).line()),
            "above one column and an empty row, this could be a title or the header. Name the"
                + " column, or remove the title or the empty row.");
      }
    }
  }
}
