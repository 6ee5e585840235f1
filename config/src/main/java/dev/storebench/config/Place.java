package dev.storebench.config;

import java.nio.file.Path;

/**
 * Where a value was written.
 *
 * @param source a file's name as the user gave it, or a flag
 * @param line counted from 1; 0 where there are no lines
 * @param folder what relative paths in the value start from
 */
public record Place(String source, int line, Path folder) {
  /** A flag, or another source without lines, whose paths start from the working directory. */
  public static Place of(String source) {
    return new Place(source, 0, Path.of(""));
  }

  /** A whole file. */
  public static Place of(Path file) {
    Path parent = file.getParent();
    return new Place(file.toString(), 0, parent == null ? Path.of("") : parent);
  }

  public Place atLine(int number) {
    return new Place(source, number, folder);
  }

  @Override
  public String toString() {
    return line == 0 ? source : source + ":" + line;
  }
}
