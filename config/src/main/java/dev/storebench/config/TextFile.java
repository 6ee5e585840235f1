package dev.storebench.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a file that a user wrote: at most 1 MB of UTF-8, or of UTF-16 with a byte-order mark. */
public final class TextFile {
  private static final int MAX_BYTES = 1 << 20;

  private TextFile() {}

  /** Its text without the byte-order mark. Whatever is wrong is an {@link InputException}. */
  public static String read(Path file) {
    Place place = Place.of(file);
    if (Files.isDirectory(file)) {
      throw new InputException(place, "this is a folder. Name a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MAX_BYTES + 1);
      if (content.length > MAX_BYTES) {
        throw new InputException(place, "the file is larger than the limit of 1 MB.");
      }
      StringWriter text = new StringWriter();
      try (Reader decoded = new UnicodeReader(new ByteArrayInputStream(content))) {
        decoded.transferTo(text);
      }
      return text.toString();
    } catch (NoSuchFileException e) {
      throw new InputException(place, "there is no such file.");
    } catch (AccessDeniedException e) {
      throw new InputException(place, "there is no permission to read this file.");
    } catch (CharacterCodingException e) {
      throw new InputException(place, "this is not UTF-8 text. Save the file as UTF-8.");
    } catch (IOException e) {
      throw new InputException(place, "cannot be read: " + e.getMessage());
    }
  }
}
