package dev.storebench.workloads.csv;

import com.github.luben.zstd.ZstdInputStream;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A CSV file, read one row at a time in constant memory.
 *
 * <p>It is UTF-8, or UTF-16 with a byte-order mark, and compressed if its name ends in {@code .gz}
 * or {@code .zst}. Commas, semicolons, tabs or bars separate its cells. A title above the header,
 * empty rows, repeats of the header and spaces around unquoted cells are passed over. Whatever is
 * wrong with it is thrown as an {@link InputException}.
 */
public final class Sheet implements AutoCloseable {
  /** What to say of a cell that {@link #isRounded}. */
  public static final String ROUNDED =
      "a spreadsheet has rounded it, so different values may have become one. Import the column as"
          + " text, and save it again";

  private static final Pattern EXPONENT = Pattern.compile("-?\\d([.,]\\d+[eE]|E)\\+\\d\\d");
  private static final int HEAD_CHARACTERS = 1 << 16;
  private static final Pattern NOT_A_LETTER = Pattern.compile("[\\s\\h_-]+");

  private final Place place;
  private final Reader text;
  private final Cells cells = new Cells();
  private final Iterator<Cells> rows;
  private final char separator;
  private final List<String> header;
  private final long headerLine;
  private final long loneLine;
  private boolean headerless;
  private boolean pending;
  private long line = 1;

  private Sheet(Place place, Reader text, Dialect dialect) {
    this.place = place;
    this.text = text;
    this.separator = dialect.separator();
    this.rows = cells.parse(text, separator, dialect.padded());
    do {
      if (!advance()) {
        throw new InputException(place, "the file is empty.");
      }
    } while (line < dialect.headerLine());
    this.header = cells.texts();
    this.headerLine = line;
    this.loneLine = dialect.loneLine();
  }

  /**
   * Opens a file, and reads up to its header.
   *
   * @param expected names that the header may hold, which tell it from a title; may be empty
   */
  public static Sheet open(Path file, Collection<String> expected) {
    return openAs(file, head -> Dialect.of(Place.of(file), head, expected));
  }

  /** Opens a file that has neither a title nor a header. */
  public static Sheet openWithoutHeader(Path file) {
    Sheet sheet = openAs(file, head -> Dialect.withoutHeader(Place.of(file), head));
    sheet.withoutHeader();
    return sheet;
  }

  private static Sheet openAs(Path file, Function<String, Dialect> dialectOfHead) {
    Place place = Place.of(file);
    if (Files.isDirectory(file)) {
      throw new InputException(place, "this is a folder. Name a file.");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new InputException(place, "a pipe can be read only once. Save it as a file.");
    }
    try {
      Dialect dialect;
      try (Reader start = read(file)) {
        dialect = dialectOfHead.apply(head(place, start));
      }
      Reader text = read(file);
      try {
        return new Sheet(place, text, dialect);
      } catch (InputException e) {
        text.close();
        throw e;
      }
    } catch (IOException e) {
      throw unreadable(place, e);
    }
  }

  /** A name as headers are compared: in lower case, without spaces, hyphens and underscores. */
  public static String plain(String name) {
    return NOT_A_LETTER.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** The names of the columns, as written. */
  public List<String> header() {
    return header;
  }

  /**
   * The line right above the header, if it has no separator. It was passed over as a title, but
   * could head one column whose values hold separators.
   */
  public OptionalLong loneLine() {
    return loneLine == 0 ? OptionalLong.empty() : OptionalLong.of(loneLine);
  }

  /** Where commas do not separate cells, they may be decimal marks. */
  public char separator() {
    return separator;
  }

  /** The column of this name, in any {@linkplain #plain spelling}, or -1. Two are an error. */
  public int column(String name) {
    List<String> names = header.stream().map(Sheet::plain).toList();
    int column = names.indexOf(plain(name));
    if (column != names.lastIndexOf(plain(name))) {
      throw new InputException(
          at(headerLine), "two columns are named \"" + name + "\". Rename one of them.");
    }
    return column;
  }

  /** Makes what was taken for the header the first row. Rows may then have any number of cells. */
  public void withoutHeader() {
    headerless = true;
    pending = true;
  }

  /** Moves to the next row, if there is one. It allocates nothing. */
  public boolean next() {
    if (pending) {
      pending = false;
      return true;
    }
    while (advance()) {
      if (headerless) {
        return true;
      }
      if (cells.width() > header.size()) {
        throw error(
            "this row has %d cells, and the header on line %d has %d. Put a cell that holds \"%s\" in quotes."
                .formatted(cells.width(), headerLine, header.size(), separator));
      }
      if (!repeatsHeader()) {
        return true;
      }
    }
    return false;
  }

  /** The line on which this row starts, counted from 1. */
  public long line() {
    return line;
  }

  /** The number of cells in this row, up to the last that holds something. */
  public int width() {
    return cells.width();
  }

  /** The number of cells in this row, empty ones included. */
  public int count() {
    return cells.count();
  }

  /** Whether a text is like 1.23457E+11, which is what a spreadsheet leaves of a long id. */
  public static boolean isRounded(String cell) {
    return EXPONENT.matcher(cell).matches();
  }

  /** The same of a cell of this row. For nearly all others it looks at one character. */
  public boolean isRounded(int column) {
    int length = length(column);
    return length > 4 && characters()[start(column) + length - 3] == '+' && isRounded(text(column));
  }

  /** A cell of this row. It is empty if the row stops short of it. */
  public String text(int column) {
    return cells.text(column);
  }

  /** The characters of this row, until the next. A cell has a {@link #start} and a length. */
  public char[] characters() {
    return cells.characters();
  }

  public int start(int column) {
    return cells.start(column);
  }

  public int length(int column) {
    return cells.length(column);
  }

  /** An error about this row, or about the header before the first row, to be thrown. */
  public InputException error(String problem) {
    return new InputException(at(line), problem);
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw unreadable(place, e);
    }
  }

  private boolean advance() {
    boolean open = cells.endsInLineBreak();
    try {
      while (rows.hasNext()) {
        rows.next();
        if (cells.width() > 0) {
          line = cells.line();
          return true;
        }
      }
    } catch (UncheckedIOException e) {
      throw unreadable(place, Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw new InputException(
          at(cells.line()),
          "a quote is left open or followed by text, or the row is past the limits of 4 MB and"
              + " 16,384 cells. Write a quote within quotes twice.");
    }
    if (open) {
      throw error("a quote is never closed. Write a quote within quotes twice.");
    }
    return false;
  }

  private boolean repeatsHeader() {
    if (header.size() < 2 || cells.width() != header.size()) {
      return false;
    }
    for (int column = 0; column < header.size(); column++) {
      String name = header.get(column);
      if (length(column) != name.length()) {
        return false;
      }
      for (int i = 0; i < name.length(); i++) {
        if (characters()[start(column) + i] != name.charAt(i)) {
          return false;
        }
      }
    }
    return true;
  }

  private Place at(long number) {
    return number > Integer.MAX_VALUE
        ? Place.of(place.source() + ":" + number)
        : place.atLine((int) number);
  }

  private static Reader read(Path file) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    InputStream bytes = Files.newInputStream(file);
    try {
      return new UnicodeReader(
          switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "gz", "gzip" -> new GZIPInputStream(bytes, 1 << 16);
            case "zst", "zstd" -> new ZstdInputStream(bytes).setLongMax(31);
            default -> bytes;
          });
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  private static String head(Place place, Reader text) throws IOException {
    CharBuffer head = CharBuffer.allocate(HEAD_CHARACTERS);
    int read = 0;
    while (read >= 0 && head.hasRemaining()) {
      read = text.read(head);
    }
    String start = head.flip().toString();
    if (start.indexOf(0) >= 0) {
      throw unreadable(place, new CharacterCodingException());
    }
    return start;
  }

  private static InputException unreadable(Place place, IOException e) {
    String problem = "cannot be read: " + e.getMessage() + ".";
    if (e instanceof NoSuchFileException) {
      problem = "there is no such file.";
    } else if (e instanceof AccessDeniedException) {
      problem = "there is no permission to read this file.";
    } else if (e instanceof CharacterCodingException) {
      problem =
          "this is not UTF-8 text. Save it as \"CSV UTF-8\", or end its name in .gz or .zst if it"
              + " is compressed.";
    } else if (e instanceof EOFException) {
      problem = "the compressed file is cut short. Copy it again.";
    }
    return new InputException(place, problem);
  }
}
