package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Where a run goes when {@code --out} does not say. */
final class DefaultFolder {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT);
  private static final int LONGEST_NAME = 40;

  private DefaultFolder() {}

  /** Makes a new, empty folder. Runs that start in the same second get one each. */
  static Path claim(Path parent, LocalDateTime time, String runName) {
    String name = TIME.format(time) + "-" + plain(runName);
    try {
      Files.createDirectories(parent);
      Path folder = parent.resolve(name);
      for (int next = 2; !made(folder); next++) {
        folder = parent.resolve(name + "-" + next);
      }
      return folder;
    } catch (IOException e) {
      throw new InputException(
          Place.of(parent), "a run's folder cannot be made here. Name another with --out.");
    }
  }

  private static boolean made(Path folder) throws IOException {
    try {
      Files.createDirectory(folder);
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }

  private static String plain(String name) {
    String ascii =
        Normalizer.normalize(name, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-");
    String cut = ascii.substring(0, Math.min(ascii.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
    return cut.isEmpty() ? "run" : cut;
  }
}
