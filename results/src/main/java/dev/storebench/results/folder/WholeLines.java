package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.config.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lines of a file that was appended to. A last line without its line end was cut off. */
final class WholeLines implements AutoCloseable {
  private static final int LONGEST_LINE_BYTES = 1 << 24;

  private final Path file;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int position;
  private int limit;
  private int number;

  /** A file that was never made has no lines. */
  WholeLines(Path file) {
    this.file = file;
    try {
      in = Files.notExists(file) ? InputStream.nullInputStream() : Files.newInputStream(file);
    } catch (IOException e) {
      throw Damage.in(file, 0, e);
    }
  }

  /** The next whole line, or null. */
  @Nullable String next() {
    line.reset();
    while (position < limit || fill()) {
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, position - start);
      if (line.size() > LONGEST_LINE_BYTES) {
        throw Damage.in(file, number + 1, "this line is longer than any that storebench writes");
      }
      if (position < limit) {
        position++;
        number++;
        return line.toString(UTF_8).stripTrailing();
      }
    }
    return null;
  }

  /** The next whole line as JSON, or null. */
  <T> @Nullable T next(Class<T> type) {
    return next(type, text -> null);
  }

  /** The same, but a line for which the short cut does not give null is not parsed again. */
  <T> @Nullable T next(Class<T> type, Function<String, @Nullable T> shortCut) {
    String text = next();
    if (text == null) {
      return null;
    }
    T content = shortCut.apply(text);
    try {
      return content == null ? Json.parse(text, type) : content;
    } catch (IOException e) {
      throw Damage.in(file, number, e);
    }
  }

  /** An error about the line last read, to be thrown. */
  InputException damaged(String problem) {
    return Damage.in(file, number, problem);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw Damage.in(file, 0, e);
    }
  }

  private boolean fill() {
    try {
      position = 0;
      limit = in.read(buffer);
      return limit > 0;
    } catch (IOException e) {
      throw Damage.in(file, number, e);
    }
  }
}
