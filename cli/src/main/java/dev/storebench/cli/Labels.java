package dev.storebench.cli;

import dev.storebench.config.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Short names that tell run folders apart. */
final class Labels {
  private Labels() {}

  /** For each path, as many of its last names as make all distinct. */
  static List<String> of(List<Path> folders) {
    List<Path> whole = folders.stream().map(path -> path.toAbsolutePath().normalize()).toList();
    int longest = whole.stream().mapToInt(Path::getNameCount).max().orElse(0);
    for (int names = 1; names <= longest; names++) {
      List<String> labels = new ArrayList<>();
      for (Path path : whole) {
        int count = path.getNameCount();
        labels.add(count == 0 ? "/" : path.subpath(Math.max(0, count - names), count).toString());
      }
      if (Set.copyOf(labels).size() == labels.size()) {
        return labels;
      }
    }
    throw new InputException("one run is named twice. Name each folder once.");
  }
}
