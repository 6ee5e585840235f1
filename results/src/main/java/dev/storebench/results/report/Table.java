package dev.storebench.results.report;

import java.util.List;
import java.util.function.Function;

/**
 * Worded figures, ready for any format. Each row starts with the label of its trial.
 *
 * @param notes what a reader must know to read the figures rightly
 */
record Table(List<Heading> headings, List<Row> rows, List<String> notes) {
  /** The heading above the labels. */
  static final String LABELS = "Store";

  /** A column of figures is aligned to the right. */
  record Heading(String text, boolean figure) {}

  record Row(Label label, List<Cell> cells) {}

  /** A heading, and how to word the cell below it for one subject. */
  record Column<T>(Heading heading, Function<T, Cell> cell) {
    static <T> Column<T> figure(String heading, Function<T, Cell> cell) {
      return new Column<>(new Heading(heading, true), cell);
    }

    static <T> Column<T> text(String heading, Function<T, String> text) {
      return new Column<>(new Heading(heading, false), text.andThen(Cell::plain));
    }
  }

  /** One row for each subject. */
  static <T> Table of(
      List<T> subjects, Function<T, Label> label, List<Column<T>> columns, List<String> notes) {
    List<Row> rows =
        subjects.stream()
            .map(
                subject ->
                    new Row(
                        label.apply(subject),
                        columns.stream().map(column -> column.cell().apply(subject)).toList()))
            .toList();
    return new Table(columns.stream().map(Column::heading).toList(), rows, notes);
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }
}
