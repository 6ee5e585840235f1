package dev.storebench.results.analysis;

import dev.storebench.results.folder.Json;
import dev.storebench.results.model.RunResult;
import java.nio.file.Path;

/** Writes result.json. */
public final class ResultJson {
  private ResultJson() {}

  /** Writes the file into a folder, replacing an earlier one, and returns its path. */
  public static Path write(RunResult result, Path folder) {
    Path file = folder.resolve("result.json");
    Json.replace(file, result);
    return file;
  }
}
