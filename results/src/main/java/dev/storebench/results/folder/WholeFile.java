package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file so that a reader sees all of it, or else what was there before. */
public final class WholeFile {
  /** The text of a file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private WholeFile() {}

  /**
   * Leaves nothing behind if it fails, since the cause may be a full disk.
   *
   * @throws UncheckedIOException naming the file and the cause
   */
  public static void replace(Path file, Content content) {
    Path draft = file.resolveSibling("." + file.getFileName() + ".part");
    try {
      // Files.newBufferedWriter would fail on half a surrogate pair. This one writes "?".
      try (Writer out =
          new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
        content.writeTo(out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e.getMessage(), e);
    } finally {
      draft.toFile().delete();
    }
  }
}
