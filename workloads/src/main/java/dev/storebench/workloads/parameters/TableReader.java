package dev.storebench.workloads.parameters;

import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.workloads.csv.Sheet;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a parameter's CSV file whole. */
final class TableReader {
  /** Both keep a file well within a trial's heap. */
  private static final int MAX_CELLS = 2_000_000;

  private static final int MAX_CHARACTERS = 32 << 20;

  /** Further down, a word that is like the file's name is more likely one of its values. */
  private static final int LAST_LIKELY_HEADER_LINE = 5;

  private static final Pattern FOOTER = Pattern.compile("(?i)(grand |sub)?totals?:?|sum:?");

  private final Section section;
  private final Path file;
  private final Sheet sheet;
  private final boolean hasHeader;

  /** Empty for a column that has none. */
  private final List<String> names = new ArrayList<>();

  private final List<List<String>> texts = new ArrayList<>();
  private final List<Integer> lines = new ArrayList<>();

  private TableReader(Declaration declared, Path file, Sheet sheet) {
    this.section = declared.section();
    this.file = file;
    this.sheet = sheet;
    hasHeader = section.get("header").map(Value::truth).orElse(true);
    Optional<Value> given = section.get("columns");
    if (hasHeader) {
      if (given.isPresent()) {
        throw given.get().error("the header names the columns. Add header: false, or remove this.");
      }
      sheet.header().forEach(title -> names.add(partName(title)));
    } else {

      names.addAll(declared.columns());
      if (names.size() > sheet.count()) {
        throw sheet.error("this row has fewer cells than \"columns\" has names.");
      }
      names.addAll(Collections.nCopies(sheet.count() - names.size(), ""));
    }
    names.forEach(name -> texts.add(new ArrayList<>()));
  }

  /** The columns by their parts' names. */
  static Map<String, Table.Column> read(Declaration declared) {
    Section section = declared.section();
    List<String> expected = new ArrayList<>();
    boolean hasHeader = section.get("header").map(Value::truth).orElse(true);
    if (hasHeader) {
      section.get("column").ifPresent(column -> expected.add(column.text()));
      typesByColumn(section).forEach(entry -> expected.add(entry.key()));
    }
    Path file = declared.head().path();
    boolean headerIsSure = !expected.isEmpty() || section.get("header").isPresent();
    try (Sheet sheet =
        hasHeader
            ? Sheet.open(file, headerIsSure ? expected : likelyNames(file))
            : Sheet.openWithoutHeader(file)) {
      return new TableReader(declared, file, sheet).columns(headerIsSure);
    }
  }

  /** Only a lone column needs them: a wider header is told from a title by its width. */
  private static List<String> likelyNames(Path file) {
    try (Sheet sheet = Sheet.open(file, namesakes(file))) {
      return sheet.header().size() == 1 ? namesakes(file) : List.of();
    }
  }

  /** What a column that is named after its file would be called: "city" in cities.csv. */
  private static List<String> namesakes(Path file) {
    String name = Sheet.plain(String.valueOf(file.getFileName())).replaceFirst("\\..*", "");
    return List.of(
        name,
        name.replaceFirst("s$", ""),
        name.replaceFirst("es$", ""),
        name.replaceFirst("ies$", "y"));
  }

  private Map<String, Table.Column> columns(boolean headerIsSure) {
    Place header = Place.of(file).atLine((int) sheet.line());
    readRows();
    refuseSplitDecimals(header);
    refuseSplitColumn();
    refuseFooter();
    if (!headerIsSure) {
      refuseDoubtfulHeader(header);
    }
    int chosen = section.get("column").map(name -> column(name.text(), name)).orElse(0);
    if (hasHeader && sheet.header().get(chosen).isBlank()) {
      throw new InputException(header, "the first column has no name. Choose one with \"column\".");
    }
    int gap = texts.get(chosen).indexOf("");
    if (gap >= 0) {
      throw cell(chosen, gap).error(title(chosen) + " is empty. Fill it in, or remove the row.");
    }
    Type[] types = types();
    for (int row = 0; types[chosen] == Type.TEXT && row < lines.size(); row++) {
      if (Sheet.isRounded(texts.get(chosen).get(row))) {
        throw cell(chosen, row).invalid(Sheet.ROUNDED + ", or give it the type decimal");
      }
    }
    Literals literals = Literals.of(section, sheet.separator());
    Map<String, Table.Column> columns = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      int index = i;
      Table.Column column =
          new Table.Column(
              types[i], literals.read(types[i], texts.get(i), row -> cell(index, row)));
      if (!names.get(i).isEmpty() && columns.put(names.get(i), column) != null) {
        throw new InputException(
            header, "two columns are named \"" + names.get(i) + "\". Rename one of them.");
      }
      if (i == chosen) {
        columns.put(Kind.WHOLE, column);
      }
    }
    return columns;
  }

  private void readRows() {
    long characters = 0;
    while (sheet.next()) {
      if (sheet.width() > names.size()) {
        throw sheet.error(
            "this row has more cells than the first. Put a cell that holds \"%s\" in quotes."
                .formatted(sheet.separator()));
      }
      lines.add((int) sheet.line());
      for (int column = 0; column < names.size(); column++) {
        characters += sheet.length(column);
        texts.get(column).add(sheet.text(column));
      }
      if ((long) lines.size() * names.size() > MAX_CELLS || characters > MAX_CHARACTERS) {
        throw sheet.error(
            "a parameter's file may hold 2,000,000 cells and 32 MB of text. Keep fewer rows or"
                + " columns.");
      }
    }
    if (lines.isEmpty()) {
      throw sheet.error("there is no row under this header. Add rows, or header: false.");
    }
  }

  /** A spreadsheet saves one column of decimal commas with no separator and no quotes. */
  private void refuseSplitDecimals(Place place) {
    if (sheet.separator() == ','
        && section.get("columns").isEmpty()
        && sheet.header().size() == 2
        && String.join(",", sheet.header()).matches("-?[\\d.]+,\\d+")
        && texts.get(1).stream().allMatch(decimals -> decimals.matches("\\d*"))) {
      throw new InputException(
          place,
          "this could be one number with a comma, or two columns. For one, add the first line"
              + " sep=; and for two, add a header that names them.");
    }
  }

  /** A header is beyond doubt if the parameter names a column, or if a word heads numbers. */
  private void refuseSplitColumn() {
    if (sheet.loneLine().isPresent()
        && section.get("column").isEmpty()
        && typesByColumn(section).isEmpty()
        && IntStream.range(0, names.size()).noneMatch(this::headsData)) {
      throw new InputException(
          Place.of(file).atLine((int) sheet.loneLine().getAsLong()),
          "this could be a title, or the header of one column. Remove a title, or put each value that holds \"%s\" in quotes."
              .formatted(sheet.separator()));
    }
  }

  private boolean headsData(int column) {
    return !Literals.isData(sheet.header().get(column))
        && texts.get(column).stream().allMatch(Literals::isData);
  }

  private void refuseFooter() {
    int last = lines.size() - 1;
    String first = texts.get(0).get(last);
    if (first.equals("```") || (names.size() > 1 && FOOTER.matcher(first).matches())) {
      throw cell(0, last)
          .invalid("it looks like a footer. Remove the row, or move it up if it is data");
    }
  }

  /** A first row of data that is taken for the header would never be drawn. */
  private void refuseDoubtfulHeader(Place place) {
    List<String> header = sheet.header();
    Optional<String> doubtful = header.stream().filter(Literals::isData).findFirst();
    if (header.size() == 1 && !texts.get(0).stream().allMatch(Literals::isData)) {
      boolean plausible =
          namesakes(file).contains(Sheet.plain(header.get(0)))
              && place.line() <= LAST_LIKELY_HEADER_LINE;
      doubtful = plausible ? doubtful : Optional.of(header.get(0));
    }
    if (doubtful.isPresent()) {
      throw new InputException(
          place,
          "\"%s\" could be a column's name or a value. Give the parameter header: true or header: false."
              .formatted(doubtful.get()));
    }
  }

  private Type[] types() {
    Type[] types = new Type[names.size()];
    Arrays.fill(
        types, section.get("type").filter(v -> !v.isBlock()).map(Literals::type).orElse(Type.TEXT));
    typesByColumn(section).forEach(type -> types[column(type.key(), type)] = Literals.type(type));
    return types;
  }

  private static List<Value> typesByColumn(Section section) {
    return section.get("type").filter(Value::isBlock).map(Value::entries).orElse(List.of());
  }

  private int column(String name, Value where) {
    List<String> known = names.stream().filter(each -> !each.isEmpty()).toList();
    String wanted = partName(name);
    return Stream.concat(
            known.stream().filter(wanted::equals),
            known.stream().filter(each -> Sheet.plain(each).equals(Sheet.plain(wanted))))
        .findFirst()
        .map(names::indexOf)
        .orElseThrow(
            () ->
                where.error(
                    known.isEmpty()
                        ? "the file's columns have no names. Give them some with \"columns\"."
                        : Names.unknown("column", name, known)));
  }

  private String title(int column) {
    return names.get(column).isEmpty() ? "column " + (column + 1) : names.get(column);
  }

  private Value cell(int column, int row) {
    return Value.text(
        title(column), Place.of(file).atLine(lines.get(row)), texts.get(column).get(row));
  }

  /** "Unit Price (€)" becomes unit_price. */
  private static String partName(String title) {
    return Normalizer.normalize(title, Normalizer.Form.NFKD)
        .toLowerCase(Locale.ROOT)
        .replaceAll("\\p{M}", "")
        .replaceAll("^\\W+|\\W+$", "")
        .replaceAll("\\W+", "_")
        .replaceFirst("^\\d", "_$0");
  }
}
