package dev.storebench.workloads.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The row that the parser read last, in buffers that the next row reuses. */
final class Cells extends AbstractBaseCsvCallbackHandler<Cells> {
  private static final int MAX_CELLS = 16_384;
  private static final int MAX_ROW_CHARACTERS = 4 << 20;

  private char[] characters = new char[256];
  private int[] ends = new int[16];
  private int count;
  private int width;
  private boolean endsInLineBreak;

  /** Parses text into these cells, one row for each step of the iterator. */
  Iterator<Cells> parse(Reader text, char separator, boolean padded) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(padded)
        .maxBufferSize(MAX_ROW_CHARACTERS)
        .build(this, text)
        .iterator();
  }

  @Override
  protected void handleBegin(long line) {
    count = 0;
    width = 0;
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
    int from = offset;
    int to = offset + length;
    while (!quoted && from < to && isSpace(buffer[from])) {
      from++;
    }
    while (!quoted && from < to && isSpace(buffer[to - 1])) {
      to--;
    }
    int start = start(count);
    int end = start + to - from;
    if (count == MAX_CELLS || end > MAX_ROW_CHARACTERS) {
      throw new CsvParseException("The row is too long");
    }
    if (end > characters.length) {
      characters = Arrays.copyOf(characters, 2 * end);
    }
    if (count == ends.length) {
      ends = Arrays.copyOf(ends, 2 * count);
    }
    System.arraycopy(buffer, from, characters, start, to - from);
    ends[count++] = end;
    width = end > start ? count : width;
    endsInLineBreak = end > start && characters[end - 1] == '\n';
  }

  @Override
  protected Cells buildRecord() {
    return this;
  }

  long line() {
    return getStartingLineNumber();
  }

  /** The number of cells, up to the last that holds something. */
  int width() {
    return width;
  }

  /** The number of cells, empty ones included. */
  int count() {
    return count;
  }

  /** Whether the last cell ends as one does whose quote is never closed. */
  boolean endsInLineBreak() {
    return endsInLineBreak;
  }

  char[] characters() {
    return characters;
  }

  int start(int column) {
    return column == 0 || column > count ? 0 : ends[column - 1];
  }

  int length(int column) {
    return column < count ? ends[column] - start(column) : 0;
  }

  String text(int column) {
    return new String(characters, start(column), length(column));
  }

  List<String> texts() {
    return IntStream.range(0, width).mapToObj(this::text).toList();
  }

  private static boolean isSpace(char c) {
    return c <= ' ' || c == '\u00a0' || c == '\ufeff';
  }
}
