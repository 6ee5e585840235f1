package dev.storebench.results.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Worded figures, ready for any format. Each row starts with the label of its pair.
 *
 * @param notes what a reader must know to read the figures rightly
 */
record Table(List<Heading> headings, List<Row> rows, List<String> notes) {

  static final Table EMPTY = new Table(List.of(), List.of(), List.of());

  /**
   * A column of figures is aligned to the right.
   *
   * @param family the title that it shares with its neighbours; mostly empty
   */
  record Heading(String family, String name, boolean figure) {
    String text() {
      return family.isEmpty() ? name : family + " " + name;
    }
  }

  /** The section is the title of the rows that begin here; mostly empty. */
  record Row(String section, Label label, List<Cell> cells) {}

  /** A heading, and how to word the cell below it for one subject. */
  record Column<T>(Heading heading, Function<T, Cell> cell) {
    static <T> Column<T> figure(String heading, Function<T, Cell> cell) {
      return new Column<>(new Heading("", heading, true), cell);
    }

    static <T> Column<T> words(String heading, Function<T, Cell> cell) {
      return new Column<>(new Heading("", heading, false), cell);
    }

    static <T> Column<T> text(String heading, Function<T, String> text) {
      return words(heading, text.andThen(Cell::plain));
    }
  }

  /** One row for each subject. */
  static <T> Table of(
      List<T> subjects, Function<T, Label> label, List<Column<T>> columns, List<String> notes) {
    return inSections(subjects, subject -> "", label, columns, notes);
  }

  /** Neighbours of one section stand under its title, unless it is the only one. */
  static <T> Table inSections(
      List<T> subjects,
      Function<T, String> section,
      Function<T, Label> label,
      List<Column<T>> columns,
      List<String> notes) {
    boolean several = subjects.stream().map(section).distinct().count() > 1;
    List<Row> rows = new ArrayList<>();
    String current = "";
    for (T subject : subjects) {
      String title = several ? section.apply(subject) : "";
      rows.add(
          new Row(
              title.equals(current) ? "" : title,
              label.apply(subject),
              columns.stream().map(column -> column.cell().apply(subject)).toList()));
      current = title;
    }
    return new Table(columns.stream().map(Column::heading).toList(), rows, notes);
  }

  /** The heading above the labels. */
  String labels() {
    return rows.stream().anyMatch(row -> row.label().pair().model() != null)
        ? "Store / model"
        : "Store";
  }

  /** How many columns each family has, in order. Either all columns have a family, or none. */
  Map<String, Long> families() {
    return headings.stream()
        .map(Heading::family)
        .filter(family -> !family.isEmpty())
        .collect(
            Collectors.groupingBy(family -> family, LinkedHashMap::new, Collectors.counting()));
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** The first rows, with a note on the rest if there are more. */
  Table atMost(int most, String home) {
    if (rows.size() <= most) {
      return this;
    }
    List<String> more = new ArrayList<>(notes);
    more.add(0, Words.cut(rows.size() - most, "more row", home));
    return new Table(headings, rows.subList(0, most), more);
  }

  Table without(String heading) {
    List<Integer> kept =
        IntStream.range(0, headings.size())
            .filter(i -> !headings.get(i).text().equals(heading))
            .boxed()
            .toList();
    return new Table(
        kept.stream().map(headings::get).toList(),
        rows.stream()
            .map(
                row ->
                    new Row(
                        row.section(), row.label(), kept.stream().map(row.cells()::get).toList()))
            .toList(),
        notes);
  }
}
