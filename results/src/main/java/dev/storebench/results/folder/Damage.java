package dev.storebench.results.folder;

import com.fasterxml.jackson.core.JacksonException;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.nio.file.Path;

/** The error for a file of a run folder that is not as storebench wrote it. */
final class Damage {
  private Damage() {}

  static InputException in(Path file, int line, Exception cause) {
    return in(
        file,
        line,
        cause instanceof JacksonException
            ? "this is not the JSON that storebench wrote"
            : "it cannot be read (" + cause.getMessage() + ")");
  }

  static InputException in(Path file, int line, String problem) {
    return new InputException(
        Place.of(file).atLine(line),
        "the run folder is damaged: " + problem + ". Copy the folder again, or repeat the run.");
  }
}
